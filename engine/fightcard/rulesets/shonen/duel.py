"""What both models share: pick, roll, compare, until somebody has won enough rounds."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any, TypeVar

from fightcard.core.choices import Choice, Option
from fightcard.core.dice import Pool
from fightcard.core.facts import NO_FACTS, ROUND_OVER, Fact, Names, Yielded
from fightcard.core.powers.calls import with_calls
from fightcard.core.powers.facts import applied
from fightcard.core.powers.rules import PoweredRuleset, SheetT
from fightcard.core.powers.status import Statuses, total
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
from fightcard.rulesets.shonen.editions import DuelEdition
from fightcard.rulesets.shonen.rulings import DuelRulings

SEATS = (0, 1)
Pair = tuple[int, int]
Picks = tuple[Choice, Choice]
DuelRulingsT = TypeVar("DuelRulingsT", bound=DuelRulings)


@dataclass(frozen=True, slots=True)
class State:
    wins: Pair = (0, 0)
    picks: tuple[Choice | None, Choice | None] = (None, None)
    declares_first: Seat = 0
    yielded: Seat | None = None
    statuses: Statuses = ()


@dataclass(frozen=True, slots=True)
class TriangleLost(Fact):
    seat: Seat
    style: str
    beaten_by: str
    """The label of the Style that beats this one. `style` is a label too."""
    penalty: int

    def tell(self, names: Names) -> str:
        cost = f"-{self.penalty}" if self.penalty else "loses nothing"
        return f"{self.beaten_by} beats {self.style}: {names[self.seat]} {cost}."


@dataclass(frozen=True, slots=True)
class RoundDecided(Fact):
    picks: Picks
    rolled: Pair
    scores: Pair
    """Both scores, after any lost triangles."""
    winner: Seat | None

    def tell(self, names: Names) -> str:
        score = f"{max(self.scores)}-{min(self.scores)}"
        if min(self.scores) < 0:
            score = f"{max(self.scores)} to {min(self.scores)}"
        if self.winner is None:
            return f"A tie at {score}: nobody scores."
        tie_break = ", on advantage" if self.scores[0] == self.scores[1] else ""
        return f"{names[self.winner]} takes the round {score}{tie_break}."


def leader(first: int, second: int) -> Seat | None:
    return None if first == second else int(second > first)


class Duel(PoweredRuleset[SheetT, DuelRulingsT, State]):
    edition: DuelEdition

    @abstractmethod
    def option(self, seat: Seat) -> Option:
        """All that this fighter may pick."""

    @abstractmethod
    def pool(self, seat: Seat, pick: Choice, extra: int = 0) -> Pool:
        """The pool that a pick rolls, with `extra` more dice or fewer for conditions."""

    @abstractmethod
    def label(self, pick: Choice) -> str:
        """A pick in a few words."""

    def modifiers(self, picks: Picks) -> tuple[TriangleLost, ...]:
        """All that a round depends on besides the two pools."""
        return ()

    def decide(self, lost: Sequence[TriangleLost], rolled: Pair) -> tuple[Pair, Seat | None]:
        """The scores, and who takes the round."""
        return rolled, leader(*rolled)

    def judge(self, picks: Picks, rolled: Pair) -> tuple[RoundDecided, tuple[Fact, ...]]:
        """Decide a round, and name the modifiers that went into it."""
        lost = self.modifiers(picks)
        return RoundDecided(picks, rolled, *self.decide(lost, rolled)), lost

    def trial_picks(self) -> Iterable[Picks]:
        """Enough pairs of picks to show whether anybody can win a round."""
        return product(self.option(0).choices(), self.option(1).choices())

    def start(self) -> State:
        return State(statuses=self.opening_statuses())

    def with_statuses(self, state: State, statuses: Statuses) -> State:
        return replace(state, statuses=statuses)

    def extra_dice(self, state: State) -> Pair:
        """What conditions add to each fighter's pool."""
        if not state.statuses:
            return 0, 0
        first, second = (total(status.conditions, "roll") for status in state.statuses)
        return first, second

    def offer(self, state: State, seat: Seat) -> Offer:
        calls = self.powers.callable(state.statuses, seat) if state.statuses else ()
        options = with_calls((self.option(seat),), calls)
        return Offer(seat, options, secret=self.rulings.picks == "secret")

    def ask(self, state: State) -> Question:
        winner = self._winner(state)
        if winner is not None:
            return Done((winner,), tuple(self.fate(state, seat) for seat in SEATS))
        first, second = state.picks
        if first and second:
            extra = self.extra_dice(state)
            return Roll((self.pool(0, first, extra[0]), self.pool(1, second, extra[1])))
        if self.rulings.picks == "secret":
            return self._both_pick(state) if state.statuses else self._both_pick_plainly
        seat = state.declares_first
        if state.picks[seat]:
            seat = 1 - seat
        return Choose("styles", (self.offer(state, seat),))

    def apply(self, state: State, answer: Answer) -> Step[State]:
        first, second = state.picks
        if not (first and second):
            return self._picked(state, answer.get(0, first), answer.get(1, second))
        result, modifiers = self.judge((first, second), (answer[0], answer[1]))
        after, facts = self._end_round(state, result.winner)
        return after, (*self.dice_changes(state), *modifiers, result, *facts, ROUND_OVER)

    def dice_changes(self, state: State) -> tuple[Fact, ...]:
        """Each condition that changes a pool, by name."""
        facts: tuple[Fact, ...] = ()
        for seat, status in enumerate(state.statuses):
            facts += applied(self.powers.scope, seat, status.conditions, "roll")
        return facts

    def after_round(self, state: State, winner: Seat | None) -> State:
        return self._end_round(state, winner)[0]

    def _both_pick(self, state: State) -> Choose:
        return Choose("styles", tuple(self.offer(state, seat) for seat in SEATS))

    @cached_property
    def _both_pick_plainly(self) -> Choose:
        return self._both_pick(State())

    def _picked(self, state: State, first: Choice | None, second: Choice | None) -> Step[State]:
        """Called powers fire once both picks are in."""
        statuses, facts = state.statuses, NO_FACTS
        if statuses and first and second:
            statuses, facts = self.powers.called(statuses, {0: first, 1: second}, SEATS)
        return State(state.wins, (first, second), state.declares_first, statuses=statuses), facts

    def _end_round(self, state: State, winner: Seat | None) -> Step[State]:
        wins = (state.wins[0] + (winner == 0), state.wins[1] + (winner == 1))
        first = (winner or 0) if self.rulings.picks == "open" else 0
        powers, statuses, facts = self.powers, state.statuses, NO_FACTS
        if statuses and max(wins) < self.rulings.wins_needed:
            if winner is not None:
                statuses = powers.earning(statuses, winner, "won")
                statuses = powers.earning(statuses, 1 - winner, "lost")
            if (ahead := leader(*wins)) is not None:
                statuses = powers.earning(statuses, 1 - ahead, "behind")
            statuses, facts = powers.after_round(statuses, SEATS)
        return State(wins, declares_first=first, statuses=statuses), facts

    def intervene(self, state: State, seat: Seat, choice: Choice) -> Step[State]:
        if step := self.conditioned(state, seat, choice):
            return step
        if choice.action == "yield":
            return replace(state, yielded=seat), (Yielded(seat),)
        value = choice.number("value")
        wins = (value, state.wins[1]) if seat == 0 else (state.wins[0], value)
        return replace(state, wins=wins), (self.gauges(state, seat)[0].amended(seat, value),)

    def gauges(self, state: State, seat: Seat) -> tuple[Gauge, ...]:
        return (Gauge("wins", "Round wins", state.wins[seat], range(self.rulings.wins_needed + 1)),)

    def fate(self, state: State, seat: Seat) -> Fate:
        if state.yielded == seat:
            return Fate.YIELDED
        return Fate.OUT if self._winner(state) == 1 - seat else Fate.STANDING

    def goal(self) -> str:
        wins = self.rulings.wins_needed
        return f"The first to win {f'{wins} rounds' if wins > 1 else 'a round'} takes the fight."

    def warnings(self) -> tuple[str, ...]:
        found = [
            f"{name} is {over} over the budget of {self.edition.budget}."
            for name, sheet in zip(self.names, self.sheets, strict=True)
            if (over := self.edition.overspent(sheet))
        ]
        if not any(map(self._can_be_won, self.trial_picks())):
            found.append("Neither fighter can ever win a round, so this fight would never end.")
        return tuple(found)

    @cached_property
    def _extra_bounds(self) -> list[Pair]:
        return [self.powers.bounds(seat, "roll") for seat in SEATS]

    def _can_be_won(self, picks: Picks) -> bool:
        scores = (
            {
                score
                for extra in set(self._extra_bounds[seat])
                for score in _extremes(self.pool(seat, picks[seat], extra))
            }
            for seat in SEATS
        )
        return any(self.judge(picks, (a, b))[0].winner is not None for a, b in product(*scores))

    def _winner(self, state: State) -> Seat | None:
        if state.yielded is not None:
            return 1 - state.yielded
        return leader(*state.wins) if max(state.wins) >= self.rulings.wins_needed else None


AnyDuel = Duel[Any, Any]


def _extremes(pool: Pool) -> set[int]:
    return {pool.score(pool.dice), pool.score([1] * len(pool.dice))}
