"""A duel as the solver sees it: positions where two fighters pick, joined by lotteries."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any, Generic, NamedTuple, cast

from fightcard.analysis.chance import share
from fightcard.analysis.pools import chances
from fightcard.core.choices import Choice, allows
from fightcard.core.facts import ROUND_OVER, Fact
from fightcard.core.powers.calls import (
    calls_in,
    with_call,
    without_calls,
)
from fightcard.core.protocol import Answer, Choose, Done, Offer, Roll, RulesT, StateT
from fightcard.core.work import Work

ByPlan = Callable[[StateT, Offer], Choice | None]
Key = Hashable
"""Names a position. An ending is named by its `Outlook`."""

_AGES = 10_000


class Outlook(NamedTuple):
    """How a fight goes from here, seen from the first seat. The first four add up to 1."""

    win: float = 0.0
    loss: float = 0.0
    draw: float = 0.0
    """The chance that the fight ends with no winner, as after an escape."""
    never: float = 0.0
    rounds: float = 0.0
    """The mean number still to finish. It has no meaning if the fight may never end."""
    tallied: float = 0.0
    """The fight ends in the way that the system's `Tally` counts."""

    @property
    def worth(self) -> float:
        """What best play aims at: a fight with no winner is half a win."""
        return self.win + (self.draw + self.never) / 2

    @property
    def is_stand_off(self) -> bool:
        """Best play between fighters who can barely score may be to wait for ages."""
        return not self.never and self.rounds > _AGES


@dataclass(frozen=True, slots=True)
class Tally:
    """A kind of ending whose chance a system wants beside the chance to win."""

    key: str
    """The tally's name in `--json`."""
    label: str
    counts: Callable[[Sequence[Fact]], bool]
    """Says whether a fight counts, given the facts of its last step."""


class Split(NamedTuple):
    """How one round goes for the first seat."""

    win: float
    tie: float
    loss: float

    @classmethod
    def of(cls, win: float, tie: float, loss: float) -> "Split":
        """The split that these weights give, on any scale."""
        return cls(share(win, tie + loss), share(tie, win + loss), share(loss, win + tie))


@dataclass(slots=True, eq=False)
class Lottery:
    chances: Sequence[float]
    keys: Sequence[Key]
    rounds: float = 0.0
    """The mean number of rounds that end on the way."""


@dataclass(slots=True)
class Position:
    cells: Sequence[Sequence[Lottery]]
    """What follows each pair of picks: a row for the first seat's, a column for the second's."""


class Game(Generic[RulesT, StateT]):
    """The plain walk over any duel's rules. A system makes it smaller by overriding its parts."""

    tally: Tally | None = None

    def __init__(self, rules: RulesT, by_plan: ByPlan[StateT]) -> None:
        self.rules = rules
        self.by_plan = by_plan

    def size(self, state: StateT) -> int:
        """Roughly how many positions lie ahead, where that could be too many."""
        return 1

    def candidates(self, state: StateT, offer: Offer) -> Sequence[Choice]:
        """The picks worth weighing. Leave out only those that are never better than another.

        The offer has no calls of powers: each of these picks is tried with each of those too.
        """
        return list(offer.choices())

    def rolls(self, state: StateT, roll: Roll) -> Iterable[tuple[float, Answer]]:
        """The ways that the dice can fall. One may stand for all that lead to the same state."""
        seats = [pool.seat for pool in roll.pools]
        for falls in product(*(chances(pool).items() for pool in roll.pools)):
            scores, odds = zip(*falls, strict=True)
            yield prod(odds), dict(zip(seats, scores, strict=True))

    def key(self, state: StateT, facts: Sequence[Fact] = ()) -> Key:
        question = self.rules.ask(state)
        if not isinstance(question, Done):
            position: Key = state
            return position
        won, drawn = 0 in question.winners, not question.winners
        lost = not (won or drawn)
        tallied = self.tally is not None and self.tally.counts(facts)
        return Outlook(float(won), float(lost), float(drawn), tallied=float(tallied))

    def picks(self, state: StateT, question: Choose) -> list[Sequence[Choice]]:
        """Each seat's picks, in the order of the cells. A seat that is not asked has none."""
        picks: list[Sequence[Choice]] = [(), ()]
        for offer in question.offers:
            planned = self.by_plan(state, offer)
            picks[offer.seat] = [planned] if planned else self._with_calls(state, offer)
        return picks

    def expanding(self, key: Key) -> Work[Position]:
        """Override it where one position can be too slow to expand without a pause."""
        yield 0.0
        return self.expand(key)

    def expand(self, key: Key) -> Position:
        state = cast(StateT, key)
        question = self.rules.ask(state)
        if not isinstance(question, Choose):
            return Position([[self._lottery(state, ())]])
        picks = self.picks(state, question)
        cells = [
            [self._lottery(*self.rules.apply(state, answer)) for answer in row]
            for row in answers(picks)
        ]
        return Position(cells)

    def _with_calls(self, state: StateT, offer: Offer) -> Sequence[Choice]:
        """The picks with and without calls. Plain ones come first, so a useless power is saved."""
        if not (names := calls_in(offer)):
            return self.candidates(state, offer)
        plain = self.candidates(state, without_calls(offer))
        called = (with_call(pick, name) for name in names for pick in plain)
        return [*plain, *(pick for pick in called if allows(offer.options, pick))]

    def _lottery(self, state: StateT, facts: tuple[Fact, ...]) -> Lottery:
        question = self.rules.ask(state)
        rounds: float = facts.count(ROUND_OVER)
        if not isinstance(question, Roll):
            return Lottery((1.0,), (self.key(state, facts),), rounds)
        odds, keys = [], []
        for chance, scores in self.rolls(state, question):
            after, facts = self.rules.apply(state, scores)
            odds.append(chance)
            keys.append(self.key(after, facts))
            rounds += chance * facts.count(ROUND_OVER)
        return Lottery(odds, keys, rounds)


AnyGame = Game[Any, Any]


def answers(picks: Sequence[Sequence[Choice]]) -> list[list[Answer]]:
    """Every pair of picks, laid out as the cells of a position."""
    firsts, seconds = ([{seat: pick} for pick in picks[seat]] or [{}] for seat in (0, 1))
    return [[first | second for second in seconds] for first in firsts]
