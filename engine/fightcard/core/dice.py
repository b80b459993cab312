"""Pools of dice as data, and how their faces are scored."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any, Protocol

from fightcard.errors import Refusal

Score = Any
"""What a pool comes to: a number, or whatever else its scoring folds the faces into."""


class Scoring(Hashable, Protocol):
    """A fold over faces, so that a real roll and the odds of all rolls score alike."""

    @property
    def start(self) -> Score: ...

    def add(self, score: Score, face: int) -> Score: ...

    def counts(self, face: int) -> bool:
        """Whether to mark a die that shows this face."""


@dataclass(frozen=True, slots=True)
class Total:
    """The faces added up, on top of `start`."""

    start: int = 0

    def add(self, score: int, face: int) -> int:
        return score + face

    def counts(self, face: int) -> bool:
        return True


@dataclass(frozen=True, slots=True)
class Successes:
    """How many faces lie from `low` to `high`."""

    low: int
    high: int
    start: int = 0

    def add(self, score: int, face: int) -> int:
        return score + (self.low <= face <= self.high)

    def counts(self, face: int) -> bool:
        return self.low <= face <= self.high


@dataclass(frozen=True, slots=True)
class Pool:
    seat: int
    dice: tuple[int, ...]
    """The sides of each die. An empty pool is scored without a roll."""
    scoring: Scoring
    key: str = ""
    """Tells apart one fighter's rolls within a round. Sealed dice hash it, so it never changes."""
    label: str = ""
    """The words that follow "rolls" in the log."""

    def score(self, faces: Iterable[int]) -> Score:
        return reduce(self.scoring.add, faces, self.scoring.start)

    def check(self, faces: tuple[int, ...]) -> None:
        if len(faces) != len(self.dice):
            needed = "1 die" if len(self.dice) == 1 else f"{len(self.dice)} dice"
            raise Refusal(f"This roll needs {needed}, not {len(faces)}.", "faces")
        for face, sides in zip(faces, self.dice, strict=True):
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} cannot show {face}.", "faces")

    @property
    def totals(self) -> range:
        """What the dice alone can come to, where the rules need no more. Otherwise nothing."""
        if isinstance(self.scoring, Total):
            return range(len(self.dice), sum(self.dice) + 1)
        if not isinstance(self.scoring, Successes):
            return range(0)
        low, high = self.scoring.low, self.scoring.high
        certain = sum(low <= 1 and high >= sides for sides in self.dice)
        return range(certain, sum(max(low, 1) <= min(high, sides) for sides in self.dice) + 1)

    def stand_ins(self, total: int) -> tuple[int, ...]:
        """Some faces that come to this total, for a roll whose real faces were not given."""
        totals, scoring = self.totals, self.scoring
        if not totals:
            raise Refusal("This roll needs the face of each die.", "faces")
        if total not in totals:
            raise Refusal(f"These dice give {totals[0]} to {totals[-1]}, not {total}.", "faces")
        faces, spare = [], total - totals[0]
        for sides in self.dice:
            if isinstance(scoring, Successes):
                ends = (1, sides, min(max(scoring.low, 1), sides))
                worst, best = min(ends, key=scoring.counts), max(ends, key=scoring.counts)
                gain = min(spare, scoring.counts(best) - scoring.counts(worst))
                faces.append(best if gain else worst)
            else:
                gain = min(spare, sides - 1)
                faces.append(1 + gain)
            spare -= gain
        return tuple(faces)
