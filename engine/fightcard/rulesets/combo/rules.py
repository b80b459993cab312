"""Combo as a state machine: who may go, what they may do, and when a round or the fight ends."""

from collections.abc import Sequence
from functools import lru_cache

from fightcard.core.choices import Choice, Option, Values
from fightcard.core.facts import ROUND_OVER, Fact, Yielded
from fightcard.core.protocol import (
    Answer,
    Choose,
    Done,
    Fate,
    Gauge,
    Offer,
    Question,
    Roll,
    Ruleset,
    Seat,
    Step,
)
from fightcard.errors import Refusal
from fightcard.rulesets.combo import objections, oddities
from fightcard.rulesets.combo.edition import ComboEdition
from fightcard.rulesets.combo.facts import IMPROVISE
from fightcard.rulesets.combo.maneuvers import Aim
from fightcard.rulesets.combo.options import PASS, is_split, maneuver_options, split_options
from fightcard.rulesets.combo.resolver import Resolver, damage_pool
from fightcard.rulesets.combo.rulings import ComboRulings
from fightcard.rulesets.combo.sheet import MAX_HEALTH, ComboSheet
from fightcard.rulesets.combo.state import (
    Attempt,
    Fighter,
    Phase,
    State,
    with_fighter,
    with_health,
    with_tokens,
)
from fightcard.rulesets.combo.tokens import MAX_STACK, NO_TOKENS, Tokens
from fightcard.rulesets.combo.turn import Turns, finished

_STACK = range(MAX_STACK + 1)
_HEALTH = range(MAX_HEALTH + 1)


class Combo(Ruleset[ComboSheet, ComboRulings, State]):
    edition: ComboEdition

    def set_up(self) -> None:
        seats = range(len(self.sheets))
        self.adversaries = tuple(seat for seat in seats if self.sheets[seat].is_adversary)
        self.heroes = tuple(seat for seat in seats if seat not in self.adversaries)
        if not self.adversaries:
            raise Refusal("The party needs an adversary: a character with a Challenge Rating.")
        if not self.heroes:
            raise Refusal("The fight needs a hero: a character without a Challenge Rating.")
        self.resolver = Resolver(self.sheets, self.rulings, self.edition)
        self.turns = Turns(self.resolver)
        self.maneuvers, self.kinds = self.resolver.maneuvers, self.turns.kinds
        self.known = tuple(
            {key: it for key, it in self.maneuvers.items() if sheet.knows(key)}
            for sheet in self.sheets
        )
        """By seat: the maneuvers that each fighter may use."""
        self._reach = tuple(self._reach_of(seat) for seat in seats)
        self._mid_turn = lru_cache(maxsize=1_024)(self._question_about)

    def start(self) -> State:
        return State(tuple(Fighter(sheet.health) for sheet in self.sheets))

    def ask(self, state: State) -> Question:
        if state.attempt:
            return self._mid_turn(state.attempt, state.phase is Phase.BACKLASH)
        if winners := self._winners(state):
            return Done(winners, tuple(fighter.fate for fighter in state.fighters))
        offers = tuple(Offer(s, self._turn_options(state, s)) for s in self.up_next(state))
        return Choose(state.phase.value, offers, any_one=True)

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
        # Until the damage lands, nobody can have fallen.
        is_open = step[0].actor is not None and step[0].phase is not Phase.BACKLASH
        return step if is_open else self._close_turn(*step)

    def interventions(self, state: State, seat: Seat) -> tuple[Option, ...]:
        options = super().interventions(state, seat)
        is_up = seat in self.adversaries and seat in self.up_next(state)
        if is_up and self.targets(state, seat) and not self.turns.chooses_shed(state, seat):
            options += (self.improvisation(state, seat),)
        return options

    def intervene(self, state: State, seat: Seat, choice: Choice) -> Step[State]:
        fighters = state.fighters
        if choice.action == IMPROVISE:
            return self._close_turn(*self.turns.act(state, seat, choice))
        if choice.action == "yield":
            fighters = with_fighter(fighters, seat, fighters[seat]._replace(yielded=True))
            return self._close_turn(state._replace(fighters=fighters), (Yielded(seat),))
        key, value = choice.text("gauge"), choice.number("value")
        gauge = next(gauge for gauge in self.gauges(state, seat) if gauge.key == key)
        if key == "health":
            fighters = with_health(fighters, seat, value)
        else:
            tokens = Tokens({**fighters[seat].tokens.counts, key: value})
            fighters = with_tokens(fighters, seat, tokens)
        return self._close_turn(state._replace(fighters=fighters), (gauge.amended(seat, value),))

    def gauges(self, state: State, seat: Seat) -> tuple[Gauge, ...]:
        fighter, immunities = state.fighters[seat], self.sheets[seat].immunities
        stacks = (
            Gauge(token, self.kinds.label(token), fighter.tokens[token], _STACK)
            for token in self.kinds.names
            if token not in immunities
        )
        return (Gauge("health", "Health", fighter.health, _HEALTH), *stacks)

    def fate(self, state: State, seat: Seat) -> Fate:
        return state.fighters[seat].fate

    def describe(self, state: State, seat: Seat, choice: Choice) -> str:
        match choice.action:
            case "pass":
                return "passes"
            case "shed":
                return "goes next"
            case "backlash":
                return "takes the backlash"
            case "use_weapon":
                return "leaves the dice as they are"
            case "take_die":
                return f"takes a {choice['face']} from the pool as the weapon’s damage"
        target, spent = choice.number("target"), self.kinds.told(self.kinds.named_in(choice))
        told = f"uses {self.maneuvers[choice.action].label}"
        told += "" if target == seat else f" on {self.names[target]}"
        return f"{told}, spending {spent}" if spent else told

    def check(self, state: State, seat: Seat, options: Sequence[Option], choice: Choice) -> None:
        """Many kinds of token split in more ways than the options list, and all are legal."""
        is_asked = any(option.action == choice.action for option in options)
        is_due = is_asked and choice.action in ("shed", "backlash")
        if not (is_due and is_split(choice, self.kinds, *self.to_split(state, seat))):
            super().check(state, seat, options, choice)

    def why_not(self, state: State, seat: Seat, choice: Choice) -> str | None:
        return objections.why_not(self, state, seat, choice)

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
        if not oddities.can_end([it for known in self.known for it in known.values()]):
            found.append("Nobody can deal damage, so only the GM can end this fight.")
        return tuple(found)

    def side(self, seat: Seat) -> tuple[Seat, ...]:
        return self.adversaries if seat in self.adversaries else self.heroes

    def targets(self, state: State, seat: Seat, aim: Aim = "foe") -> tuple[Seat, ...]:
        fighters = state.fighters
        return tuple([it for it in self._reach[seat][aim] if fighters[it].standing])

    def yet_to_act(self, state: State, side: Sequence[Seat]) -> tuple[Seat, ...]:
        fighters, acted = state.fighters, state.acted
        return tuple([seat for seat in side if seat not in acted and fighters[seat].standing])

    def up_next(self, state: State) -> tuple[Seat, ...]:
        """Who may declare a maneuver now: the heroes in any order, then the adversaries."""
        if state.actor is not None:
            return () if state.attempt else (state.actor,)
        return self.yet_to_act(state, self.heroes) or self.yet_to_act(state, self.adversaries)

    def spendable(self, state: State, seat: Seat, target: Seat) -> Tokens:
        """The target's tokens. Someone who aims at themselves sheds first."""
        held = state.fighters[target].tokens
        return held - self.turns.usual_shed(state, seat) if target == seat else held

    def actions(self, state: State, seat: Seat) -> tuple[Option, ...]:
        """What this fighter may do, if they have no shedding to choose."""
        options: list[Option] = []
        held: dict[Aim, tuple[tuple[Seat, Tokens], ...]] = {}
        for key, maneuver in self.known[seat].items():
            if (aim := maneuver.aim) not in held:
                targets = self.targets(state, seat, aim)
                held[aim] = tuple([(it, self.spendable(state, seat, it)) for it in targets])
            options += maneuver_options(key, maneuver.spends, held[aim])
        return (*options, PASS)

    def improvisation(self, state: State, seat: Seat) -> Option:
        """The GM may enter this in place of an adversary’s maneuver."""
        stacks: dict[str, Values] = dict.fromkeys(self.kinds.names, _STACK)
        return Option.of(IMPROVISE, target=self.targets(state, seat), damage=_HEALTH, **stacks)

    def to_split(self, state: State, seat: Seat) -> tuple[Tokens, int]:
        """For a shedding or a backlash: the tokens to choose from, and how many."""
        if state.attempt:
            return self._backlash(state.attempt)
        return state.fighters[seat].tokens, self.turns.shed_count(state, seat)

    def pick(self, key: str, target: Seat, spent: Tokens = NO_TOKENS) -> Choice:
        """The pick that declares a maneuver."""
        return Choice.of(key, target=target, **spent.as_args(self.maneuvers[key].spends))

    def split_pick(self, action: str, tokens: Tokens) -> Choice:
        """The pick that sheds these tokens, or takes them as a backlash."""
        return Choice.of(action, **tokens.as_args(self.kinds.names))

    def _reach_of(self, seat: Seat) -> dict[Aim, tuple[Seat, ...]]:
        side = self.side(seat)
        return {
            "foe": self.heroes if side is self.adversaries else self.adversaries,
            "ally": tuple(ally for ally in side if ally != seat),
            "self": (seat,),
            "ally_or_self": side,
        }

    def _turn_options(self, state: State, seat: Seat) -> tuple[Option, ...]:
        if self.turns.chooses_shed(state, seat):
            return split_options("shed", self.kinds, *self.to_split(state, seat))
        return self.actions(state, seat)

    def _question_about(self, attempt: Attempt, has_landed: bool) -> Question:
        seat, result = attempt.seat, attempt.result
        if attempt.hand:
            take = Option.of("take_die", face=tuple(sorted(attempt.hand.faces)))
            return Choose(Phase.DIE.value, (Offer(seat, (Option("use_weapon"), take)),))
        if result is None:
            return Roll((self.resolver.pool(attempt),))
        if result.damage and not has_landed:
            return Roll((damage_pool(seat, result.damage),))
        options = split_options("backlash", self.kinds, *self._backlash(attempt))
        return Choose(Phase.BACKLASH.value, (Offer(seat, options),))

    def _backlash(self, attempt: Attempt) -> tuple[Tokens, int]:
        count = attempt.result.backlash if attempt.result else 0
        return Tokens(dict.fromkeys(self.turns.backlash_kinds(attempt), count)), count

    def _close_turn(self, state: State, facts: tuple[Fact, ...]) -> Step[State]:
        """Cut short a turn that has lost its user or its target, and close a finished round."""
        is_won = bool(self._winners(state))
        if state.actor is not None:
            needed = [state.actor]
            if state.attempt and state.phase is not Phase.BACKLASH:
                needed.append(state.attempt.target)
            if is_won or not all(state.fighters[seat].standing for seat in needed):
                state = finished(state, state.actor, state.fighters)
        if state.actor is None and (is_won or not self.up_next(state)):
            return State(state.fighters), (*facts, ROUND_OVER)
        return state, facts

    def _winners(self, state: State) -> tuple[Seat, ...]:
        for side in (self.heroes, self.adversaries):
            if not self.targets(state, side[0]):
                return side
        return ()
