"""Combo as a state machine: who may go, what they may do, and when a round or the fight ends."""

from collections.abc import Sequence
from dataclasses import replace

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
from fightcard.rulesets.combo.facts import IMPROVISE
from fightcard.rulesets.combo.maneuvers import Maneuver
from fightcard.rulesets.combo.options import maneuver_options, split_options
from fightcard.rulesets.combo.rulings import ComboRulings
from fightcard.rulesets.combo.sheet import MAX_HEALTH, ComboSheet
from fightcard.rulesets.combo.state import Fighter, Phase, State
from fightcard.rulesets.combo.tokens import MAX_STACK, TOKENS, Token, Tokens, token_label
from fightcard.rulesets.combo.turn import Turns, damage_pool, finished

_STACK = range(MAX_STACK + 1)
_HEALTH = range(MAX_HEALTH + 1)


class Combo(Ruleset[ComboSheet, ComboRulings, State]):
    def set_up(self) -> None:
        self.heroes = tuple(
            seat for seat, sheet in enumerate(self.sheets) if not sheet.is_adversary
        )
        self.adversaries = tuple(
            seat for seat, sheet in enumerate(self.sheets) if sheet.is_adversary
        )
        if not self.adversaries:
            raise Refusal("The party needs an adversary: a character with a Challenge Rating.")
        if not self.heroes:
            raise Refusal("The fight needs a hero: a character without a Challenge Rating.")
        self.turns = Turns(self.sheets, self.rulings)
        self.maneuvers = self.turns.maneuvers
        self._spending = tuple((key, it.spends) for key, it in self.maneuvers.items())

    def start(self) -> State:
        return State(tuple(Fighter(sheet.health) for sheet in self.sheets))

    def ask(self, state: State) -> Question:
        if winners := self._winners(state):
            return Done(winners, tuple(fighter.fate for fighter in state.fighters))
        attempt, topic = state.attempt, state.phase.value
        if attempt is None:
            offers = tuple(Offer(s, self._turn_options(state, s)) for s in self.up_next(state))
            return Choose(topic, offers, any_one=True)
        if attempt.hand:
            take = Option.of("take_die", face=tuple(sorted(attempt.hand.faces)))
            return Choose(topic, (Offer(attempt.seat, (Option("use_weapon"), take)),))
        if attempt.result is None:
            return Roll((self.turns.pool(attempt),))
        if state.phase is Phase.DAMAGE and attempt.result.damage:
            return Roll((damage_pool(attempt.seat, attempt.result.damage),))
        count = attempt.result.backlash
        open_to = Tokens(count, count, count).only(self.maneuvers[attempt.maneuver].spends)
        return Choose(topic, (Offer(attempt.seat, split_options("backlash", open_to, count)),))

    def apply(self, state: State, answer: Answer) -> Step[State]:
        ((seat, given),) = answer.items()
        attempt, turns = state.attempt, self.turns
        if attempt is None:
            step = self._act(state, seat, given)
        elif attempt.hand:
            die = given.number("face") if given.action == "take_die" else None
            step = turns.judge(state, attempt, attempt.hand.successes, die)
        elif attempt.result is None:
            step = turns.rolled(state, attempt, given)
        elif state.phase is Phase.DAMAGE:
            step = turns.land(state, attempt, attempt.result, given)
        else:
            step = turns.take_backlash(state, attempt, Tokens.named_in(given))
        return self._close_turn(*step)

    def interventions(self, state: State, seat: Seat) -> tuple[Option, ...]:
        options = super().interventions(state, seat)
        is_up = seat in self.adversaries and seat in self.up_next(state)
        if is_up and self.targets(state, seat) and not self.turns.chooses_shed(state, seat):
            options += (self.improvisation(state, seat),)
        return options

    def intervene(self, state: State, seat: Seat, choice: Choice) -> Step[State]:
        if choice.action == IMPROVISE:
            return self._close_turn(*self._act(state, seat, choice))
        if choice.action == "yield":
            return self._close_turn(state.with_fighter(seat, yielded=True), (Yielded(seat),))
        key, value = choice.text("gauge"), choice.number("value")
        gauge = next(gauge for gauge in self.gauges(state, seat) if gauge.key == key)
        if key == "health":
            state = state.with_fighter(seat, health=value)
        else:
            tokens = replace(state.fighters[seat].tokens, **{key: value})
            state = state.with_fighter(seat, tokens=tokens)
        return self._close_turn(state, (gauge.amended(seat, value),))

    def gauges(self, state: State, seat: Seat) -> tuple[Gauge, ...]:
        fighter, immunities = state.fighters[seat], self.sheets[seat].immunities
        kinds = [token for token in TOKENS if token not in immunities]
        stacks = (Gauge(token, self.label(token), fighter.tokens[token], _STACK) for token in kinds)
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
        title, target = self.maneuvers[choice.action].title, self.names[choice.number("target")]
        spent = Tokens.named_in(choice).told(self.rulings.torment_name)
        return f"uses {title} on {target}" + (f", spending {spent}" if spent else "")

    def why_not(self, state: State, seat: Seat, choice: Choice) -> str | None:
        if seat not in self.up_next(state):
            return None
        args, name = dict(choice.args), self.names[seat]
        target, maneuver = args.get("target"), self.maneuvers.get(choice.action)
        if isinstance(target, int) and target in range(len(self.names)):
            if not state.fighters[target].standing:
                return f"{self.names[target]} is out of the fight, and cannot be a target."
            if target not in self.targets(state, seat):
                return f"{self.names[target]} is on {name}’s own side."
            if maneuver and (reason := self._why_not_spend(state, maneuver, target, choice)):
                return reason
        if choice.action != IMPROVISE and self.turns.chooses_shed(state, seat):
            held = state.fighters[seat].tokens.told(self.rulings.torment_name)
            return f"{name} has {held}, and must first shed {self.turns.shed_count(state, seat)}."
        return None

    def label(self, token: Token) -> str:
        return token_label(token, self.rulings.torment_name)

    def side(self, seat: Seat) -> tuple[Seat, ...]:
        return self.adversaries if self.sheets[seat].is_adversary else self.heroes

    def targets(self, state: State, seat: Seat) -> tuple[Seat, ...]:
        foes = self.heroes if self.sheets[seat].is_adversary else self.adversaries
        return tuple(foe for foe in foes if state.fighters[foe].standing)

    def yet_to_act(self, state: State, side: Sequence[Seat]) -> tuple[Seat, ...]:
        return tuple(s for s in side if state.fighters[s].standing and not state.fighters[s].acted)

    def up_next(self, state: State) -> tuple[Seat, ...]:
        """Who may declare a maneuver now: the heroes in any order, then the adversaries."""
        if state.actor is not None:
            return () if state.attempt else (state.actor,)
        return self.yet_to_act(state, self.heroes) or self.yet_to_act(state, self.adversaries)

    def actions(self, state: State, seat: Seat) -> tuple[Option, ...]:
        """What this fighter may do once they have shed."""
        targets = tuple((foe, state.fighters[foe].tokens) for foe in self.targets(state, seat))
        return maneuver_options(self._spending, targets)

    def improvisation(self, state: State, seat: Seat) -> Option:
        """The GM may enter this in place of an adversary’s maneuver."""
        stacks: dict[str, Values] = dict.fromkeys(TOKENS, _STACK)
        return Option.of(IMPROVISE, target=self.targets(state, seat), damage=_HEALTH, **stacks)

    def unavailable(self, state: State, maneuver: Maneuver, target: Seat) -> str | None:
        """Why a proc cannot be used on this target."""
        if not maneuver.spends or state.fighters[target].tokens.only(maneuver.spends):
            return None
        kinds = " or ".join(self.label(token) for token in maneuver.spends)
        return f"{maneuver.title} needs {kinds} on {self.names[target]}."

    def _why_not_spend(
        self, state: State, maneuver: Maneuver, target: Seat, choice: Choice
    ) -> str | None:
        if reason := self.unavailable(state, maneuver, target):
            return reason
        args, held = dict(choice.args), state.fighters[target].tokens
        for token in TOKENS:
            count, label = args.get(token, 0), self.label(token)
            if count and token not in maneuver.spends:
                return f"{maneuver.title} cannot spend {label}."
            if isinstance(count, int) and not 0 <= count <= held[token]:
                return f"{self.names[target]} has {held[token] or 'no'} {label}, not {count}."
        if maneuver.spends and not any(args.get(token) for token in maneuver.spends):
            return f"{maneuver.title} must spend at least one token."
        return None

    def _turn_options(self, state: State, seat: Seat) -> tuple[Option, ...]:
        if self.turns.chooses_shed(state, seat):
            held = state.fighters[seat].tokens
            return split_options("shed", held, self.turns.shed_count(state, seat))
        return self.actions(state, seat)

    def _act(self, state: State, seat: Seat, choice: Choice) -> Step[State]:
        if choice.action == "shed":
            return self.turns.begin(state, seat, Tokens.named_in(choice))
        # With only one way to shed nobody was asked, and it happens here.
        state, shed = self.turns.begin(state, seat, self.turns.usual_shed(state, seat))
        if choice.action == "pass":
            return finished(state, seat), shed
        act = self.turns.improvise if choice.action == IMPROVISE else self.turns.declare
        state, facts = act(state, seat, choice)
        return state, shed + facts

    def _close_turn(self, state: State, facts: tuple[Fact, ...]) -> Step[State]:
        """Cut short a turn that has lost its user or its target, and close a finished round."""
        if state.actor is not None:
            needed = [state.actor]
            if state.attempt and state.phase is not Phase.BACKLASH:
                needed.append(state.attempt.target)
            if self._winners(state) or not all(state.fighters[s].standing for s in needed):
                state = finished(state, state.actor)
        if state.actor is None and (self._winners(state) or not self.up_next(state)):
            fighters = tuple(Fighter(f.health, f.tokens, yielded=f.yielded) for f in state.fighters)
            return State(fighters), (*facts, ROUND_OVER)
        return state, facts

    def _winners(self, state: State) -> tuple[Seat, ...]:
        for side in (self.heroes, self.adversaries):
            if not self.targets(state, side[0]):
                return side
        return ()
