"""Combo as a state machine: who may go, what they may do, and when a round or the fight ends."""

from collections.abc import Sequence
from functools import partial

from fightcard.core.choices import Choice, Option, Values
from fightcard.core.facts import NO_FACTS, ROUND_OVER, Fact, Yielded
from fightcard.core.powers.calls import CALL, call_told, without_call
from fightcard.core.powers.rules import PoweredRuleset
from fightcard.core.powers.status import Statuses
from fightcard.core.protocol import (
    Answer,
    Choose,
    Done,
    Fate,
    Gauge,
    Offer,
    Question,
    Roll,
    Seat,
    Step,
)
from fightcard.core.wear import Wear, Wearing, check_fit
from fightcard.errors import Refusal
from fightcard.rulesets.combo.edition import ComboEdition
from fightcard.rulesets.combo.maneuvers import oddities
from fightcard.rulesets.combo.maneuvers.model import Aim
from fightcard.rulesets.combo.play import objections
from fightcard.rulesets.combo.play.facts import IMPROVISE
from fightcard.rulesets.combo.play.options import Holders, is_split, split_options, turn_offer
from fightcard.rulesets.combo.play.resolver import Resolver, damage_pool
from fightcard.rulesets.combo.play.state import (
    Attempt,
    Fighter,
    Phase,
    State,
    changed,
)
from fightcard.rulesets.combo.play.turn import Turns, remembered
from fightcard.rulesets.combo.rulings import ComboRulings
from fightcard.rulesets.combo.sheet import MAX_HEALTH, ComboSheet, wear_of
from fightcard.rulesets.combo.tokens import MAX_STACK, NO_TOKENS, Tokens

_TURN = Phase.TURN.value
_STACK = range(MAX_STACK + 1)
_HEALTH = range(MAX_HEALTH + 1)


class Combo(PoweredRuleset[ComboSheet, ComboRulings, State], Wearing[State]):
    edition: ComboEdition

    def set_up(self) -> None:
        seats = range(len(self.sheets))
        self.adversaries = tuple(seat for seat in seats if self.sheets[seat].is_adversary)
        self.heroes = tuple(seat for seat in seats if seat not in self.adversaries)
        if not self.adversaries:
            raise Refusal("The party needs an adversary: a character with a Challenge Rating.")
        if not self.heroes:
            raise Refusal("The fight needs a hero: a character without a Challenge Rating.")
        check_fit(self.sheets)
        self.resolver = Resolver(self.sheets, self.rulings, self.edition)
        self.turns = Turns(self.resolver, self.powers)
        self.maneuvers, self.kinds = self.resolver.maneuvers, self.turns.kinds
        self.known = tuple(
            {key: it for key, it in self.maneuvers.items() if sheet.knows(key)}
            for sheet in self.sheets
        )
        """The maneuvers that each seat may use."""
        if CALL in self.kinds.names and any(
            it.when == "called" for powers in self.powers.held for it in powers
        ):
            raise Refusal(f"A token cannot be called “{CALL}” where powers are called. Rename it.")
        self._helps = tuple(any(not it.is_hostile for it in known.values()) for known in self.known)
        self._offer = remembered(partial(turn_offer, self.known))
        self._mid_turn = remembered(self._question_about)

    def start(self) -> State:
        fighters = tuple(Fighter(sheet.health_left) for sheet in self.sheets)
        return State(fighters, self.turns.order(fighters), statuses=self.opening_statuses())

    def with_statuses(self, state: State, statuses: Statuses) -> State:
        return self.turns.refreshed(state._replace(statuses=statuses))

    def ask(self, state: State) -> Question:
        if state.attempt:
            return self._mid_turn(state.attempt, state.phase is Phase.BACKLASH)
        order = state.order
        if order.is_over:
            return Done(order.winners, tuple(fighter.fate for fighter in state.fighters))
        if state.actor is not None:
            return Choose(Phase.MANEUVER.value, (self._turn(state, state.actor),), any_one=True)
        return Choose(_TURN, tuple([self._turn(state, seat) for seat in order.up]), any_one=True)

    def apply(self, state: State, answer: Answer) -> Step[State]:
        ((seat, given),) = answer.items()
        attempt, turns = state.attempt, self.turns
        if attempt is None:
            step = turns.act(state, seat, given)
        elif attempt.hand:
            die = given.number("face") if given.action == "take_die" else None
            step = turns.judge(state, attempt, attempt.hand.successes, die)
        elif attempt.result is None:
            step = turns.rolled(state, attempt, given)
        elif state.phase is Phase.DAMAGE:
            step = turns.land(state, attempt, attempt.result, given)
        else:
            step = turns.take_backlash(state, attempt, self.kinds.named_in(given))
        return step if step[0].order is state.order else self._close_turn(*step)

    def interventions(self, state: State, seat: Seat) -> tuple[Option, ...]:
        options = super().interventions(state, seat)
        is_up = seat in self.adversaries and seat in state.up_next
        if is_up and self.targets(state, seat) and not self.turns.chooses_shed(state, seat):
            options += (self.improvisation(state, seat),)
        return options

    def intervene(self, state: State, seat: Seat, choice: Choice) -> Step[State]:
        if step := self.conditioned(state, seat, choice):
            return step
        if choice.action == IMPROVISE:
            return self._close_turn(*self.turns.act(state, seat, choice))
        health, tokens, _ = state.fighters[seat]
        fact: Fact = Yielded(seat)
        if choice.action == "amend":
            key, value = choice.text("gauge"), choice.number("value")
            fact = next(it for it in self.gauges(state, seat) if it.key == key).amended(seat, value)
            if key == "health":
                health = value
            else:
                tokens = Tokens({**tokens.counts, key: value})
        fighters = changed(state.fighters, seat, health, tokens, choice.action == "yield")
        order = self.turns.order(fighters, state.order.acted)
        state = self.turns.refreshed(state._replace(fighters=fighters, order=order))
        return self._close_turn(state, (fact,))

    def is_blow_undecided(self, state: State) -> bool:
        return state.phase in (Phase.DIE, Phase.DAMAGE)

    def why_not_join(self, state: State) -> str | None:
        return None if state.actor is None else f"Finish {self.names[state.actor]}’s turn first."

    def welcome(self, state: State, seat: Seat) -> State:
        """A late arrival acts this round, unless their side has finished it."""
        fighters, order = (*state.fighters, Fighter(self.sheets[seat].health_left)), state.order
        is_late = seat in self.heroes and order.up[0] in self.adversaries
        acted = order.acted | {seat} if is_late else order.acted
        statuses = self.powers.welcomed(state.statuses, seat)
        return State(fighters, self.turns.order(fighters, acted), statuses=statuses)

    def wear(self, state: State, seat: Seat) -> Wear:
        return wear_of(self.sheets[seat].health - state.fighters[seat].health)

    def gauges(self, state: State, seat: Seat) -> tuple[Gauge, ...]:
        fighter, immunities = state.fighters[seat], self.sheets[seat].immunities
        stacks = (
            Gauge(token, self.kinds.label(token), fighter.tokens[token], _STACK)
            for token in self.kinds.names
            if token not in immunities
        )
        return (
            Gauge("health", "Health", fighter.health, _HEALTH, self.sheets[seat].health),
            *stacks,
        )

    def fate(self, state: State, seat: Seat) -> Fate:
        return state.fighters[seat].fate

    def describe(self, state: State, seat: Seat, choice: Choice) -> str:
        match choice.action:
            case "pass":
                return f"passes{call_told(choice)}"
            case "shed":
                return "goes next"
            case "backlash":
                return "takes the backlash"
            case "use_weapon":
                return "leaves the dice as they are"
            case "take_die":
                return f"takes a {choice['face']} from the pool as the weapon’s damage"
        maneuver = self.maneuvers[choice.action]
        told, spent = f"uses {maneuver.label}", self.kinds.told(self.kinds.named_in(choice))
        if maneuver.aims_at_all:
            told += " on all foes" if maneuver.is_hostile else " on all allies"
        elif (target := choice.number("target")) != seat:
            told += f" on {self.names[target]}"
        return (f"{told}, spending {spent}" if spent else told) + call_told(choice)

    def check(self, state: State, seat: Seat, options: Sequence[Option], choice: Choice) -> None:
        """Many kinds of token split in more ways than the options list, and all are legal."""
        is_asked = any(option.action == choice.action for option in options)
        is_due = is_asked and choice.action in ("shed", "backlash")
        if not (is_due and is_split(choice, self.kinds, *self.turns.to_split(state, seat))):
            super().check(state, seat, options, choice)

    def why_not(self, state: State, seat: Seat, choice: Choice) -> str | None:
        return objections.why_not(self.turns, self.names, state, seat, without_call(choice))

    def goal(self) -> str:
        return (
            "Setups put tokens on a foe, and procs spend them for heavy damage. "
            "The party and the adversaries take turns until one side has nobody standing."
        )

    def warnings(self) -> tuple[str, ...]:
        found = [
            f"{name} knows no maneuver, and can only pass."
            for name, known in zip(self.names, self.known, strict=True)
            if not known
        ]
        known = [it for each in self.known for it in each.values()]
        if self.powers.exist and not any(map(self._can_drop, range(len(self.sheets)))):
            found.append(
                "With these powers nobody can ever drop, so only the GM can end this fight."
            )
        elif not (self.powers.exist or oddities.can_end(known, self.edition.token_effects)):
            found.append("Nobody can deal damage, so only the GM can end this fight.")
        return (*found, *super().warnings())

    def side(self, seat: Seat) -> tuple[Seat, ...]:
        return self.adversaries if seat in self.adversaries else self.heroes

    def targets(self, state: State, seat: Seat, aim: Aim = "foe") -> tuple[Seat, ...]:
        return state.order.reach[seat][aim]

    def improvisation(self, state: State, seat: Seat) -> Option:
        """The GM may enter this in place of an adversary’s maneuver."""
        stacks: dict[str, Values] = dict.fromkeys(self.kinds.names, _STACK)
        return Option.of(IMPROVISE, target=self.targets(state, seat), damage=_HEALTH, **stacks)

    def pick(self, key: str, target: Seat, spent: Tokens = NO_TOKENS) -> Choice:
        """The pick that declares a maneuver. One that aims at all takes no `target`."""
        if self.maneuvers[key].aims_at_all:
            return Choice(key)
        return Choice.of(key, target=target, **spent.as_args(self.maneuvers[key].spends))

    def split_pick(self, action: str, tokens: Tokens) -> Choice:
        """The pick that sheds these tokens, or takes them as a backlash."""
        return Choice.of(action, **tokens.as_args(self.kinds.names))

    def _turn(self, state: State, seat: Seat) -> Offer:
        if self.turns.chooses_shed(state, seat):
            return Offer(seat, split_options("shed", self.kinds, *self.turns.to_split(state, seat)))
        reach, fighters = state.order.reach[seat], state.fighters
        foes = tuple([(foe, fighters[foe].tokens) for foe in reach["foe"]])
        friends: Holders = ()
        if self._helps[seat]:
            friends = tuple(
                (it, self.turns.spendable(state, seat, it)) for it in reach["ally_or_self"]
            )
        if state.statuses and (calls := self.powers.callable(state.statuses, seat)):
            return self._offer(seat, foes, friends, tuple(calls))
        return self._offer(seat, foes, friends)

    def _can_drop(self, seat: Seat) -> bool:
        """Whether a fighter could drop, if the dice, the tokens and the powers did their worst."""
        if self.edition.token_effects:
            return True
        bounds, blows = self.powers.bounds, 0
        for other, known in enumerate(self.known):
            edge = bounds(other, "damage")[1] - bounds(seat, "armour")[0]
            is_foe = other not in self.side(seat)
            keys = (key for key, it in known.items() if it.is_hostile == is_foe)
            blows += max((self.resolver.hardest(other, key, edge) for key in keys), default=0)
        return self.powers.can_fell(seat, self.sheets[seat].health_left, blows)

    def _question_about(self, attempt: Attempt, has_landed: bool) -> Question:
        seat, result = attempt.seat, attempt.result
        if attempt.hand:
            take = Option.of("take_die", face=tuple(sorted(attempt.hand.faces)))
            return Choose(Phase.DIE.value, (Offer(seat, (Option("use_weapon"), take)),))
        if result is None:
            return Roll((self.resolver.pool(attempt),))
        if result.damage and not has_landed:
            return Roll((damage_pool(attempt, result.damage),))
        options = split_options("backlash", self.kinds, *self.turns.backlash(attempt))
        return Choose(Phase.BACKLASH.value, (Offer(seat, options),))

    def _close_turn(self, state: State, facts: tuple[Fact, ...]) -> Step[State]:
        """Cut short a turn that has lost its user or its target, and close a finished round."""
        order = state.order
        if state.actor is not None:
            needed = {state.actor}
            if state.attempt and not state.attempt.sweep and state.phase is not Phase.BACKLASH:
                needed.add(state.attempt.target)
            if not order.is_over and needed.issubset(order.standing):
                return state, facts
            return self._close_turn(self.turns.finished(state, state.actor, state.fighters), facts)
        if order.is_over or not order.up:
            state, ended = self._end_round(state)
            return state, (*facts, *ended, ROUND_OVER)
        return state, facts

    def _end_round(self, state: State) -> Step[State]:
        fighters, facts, modifiers = state.fighters, NO_FACTS, self.turns.modifiers
        if modifiers.matter(state) and not state.order.is_over:
            fighters, facts = modifiers.change_health(state)
        state = State(fighters, self.turns.order(fighters), statuses=state.statuses)
        if not state.statuses or state.order.is_over:
            return state, facts
        state, fired = modifiers.count_and_fire(state)
        return state, facts + fired
