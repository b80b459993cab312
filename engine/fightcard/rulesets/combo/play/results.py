"""What a roll comes to: a hand to pick a die from, and a maneuver's result."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import NamedTuple

from fightcard.core.dice import Successes
from fightcard.core.powers.scope import signed
from fightcard.core.typed.notation import Dice
from fightcard.rulesets.combo.maneuvers.model import Outcome
from fightcard.rulesets.combo.tokens import Tokens


class Hand(NamedTuple):
    """A rolled pool from which one die may be picked."""

    successes: int = 0
    faces: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class HandScoring:
    successes: Successes
    start: Hand = Hand()  # noqa: RUF009 (a named tuple is immutable)

    def add(self, score: Hand, face: int) -> Hand:
        return Hand(self.successes.add(score.successes, face), score.faces | {face})

    def counts(self, face: int) -> bool:
        return self.successes.counts(face)


class Damage(NamedTuple):
    runs: tuple[tuple[int, int], ...]
    """Pairs of a count of dice and their sides. There can be thousands of dice to list."""
    flat: int
    halved: bool
    edge: int = 0
    """What conditions add after any halving. The damage stops at 0."""

    @property
    def dice(self) -> Dice:
        return Dice(tuple(sides for count, sides in self.runs for _ in range(count)), self.flat)

    def dealt(self, rolled: int) -> int:
        """The damage, given what the dice and their flat part came to."""
        blow = max(1, rolled // 2) if self.halved else rolled
        return max(0, blow + self.edge) if self.edge else blow

    @property
    def mean(self) -> float:
        """The mean damage that is dealt."""
        if self.edge >= 0:
            return self._mean_before_edge() + self.edge
        return max(0.0, self._mean_before_edge() + self.edge + _wasted_armour(self))

    def _mean_before_edge(self) -> float:
        rolled = sum(count * (sides + 1) for count, sides in self.runs) / 2 + self.flat
        if not self.halved:
            return rolled
        # Halving drops a half from each odd roll, and lifts a roll of 0 or 1 to 1.
        even_less_odd = prod((-(sides % 2) / sides) ** count for count, sides in self.runs)
        odd = (1 - even_less_odd * (-1 if self.flat % 2 else 1)) / 2
        return (rolled - odd) / 2 + self._chance_below_two()

    def _chance_below_two(self) -> float:
        lowest = sum(count for count, _ in self.runs) + self.flat
        if lowest > 1:
            return 0.0
        with_one_two = 0 if lowest else sum(count for count, sides in self.runs if sides > 1)
        return (1 + with_one_two) * prod((1 / sides) ** count for count, sides in self.runs)

    def __str__(self) -> str:
        if not self.runs:
            return str(self.dealt(self.flat))
        told = f"half of {self.dice}" if self.halved else str(self.dice)
        return f"{told} ({signed(self.edge)})" if self.edge else told


@lru_cache(maxsize=256)
def _wasted_armour(damage: Damage) -> float:
    """How far below 0 the damage would go, on average. Only the lowest rolls need be counted."""
    lowest = sum(count for count, _ in damage.runs) + damage.flat
    reach = -damage.edge * (2 if damage.halved else 1) - lowest
    if reach <= 0:
        return 0.0
    chances = [1.0]
    for sides in damage.dice.sides:
        running = list(accumulate((chances + [0.0] * (sides - 1))[:reach]))
        chances = [(a - b) / sides for a, b in zip(running, [0.0] * sides + running, strict=False)]
    plain = damage._replace(edge=0)
    return sum(
        chance * max(0, -damage.edge - plain.dealt(rolled))
        for rolled, chance in enumerate(chances, lowest)
    )


class Result(NamedTuple):
    """What a maneuver will do, before its damage is rolled and immunities are counted."""

    outcome: Outcome
    damage: Damage | None
    healing: int
    cleared: int
    on_target: Tokens
    on_user: Tokens
    backlash: int
