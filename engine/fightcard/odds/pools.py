"""Every way that a pool can fall, scored by the pool's own scoring."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from math import prod
from operator import sub
from typing import Any

from fightcard.dice import Pool, Scoring, Total
from fightcard.odds.chance import share


def weights(pool: Pool) -> Mapping[Any, int]:
    """In how many of its equally likely rolls the pool makes each score."""
    return scored_rolls(pool.dice, pool.scoring)


def chances(pool: Pool) -> dict[Any, float]:
    rolls = prod(pool.dice)
    return {score: share(ways, rolls - ways) for score, ways in weights(pool).items()}


def mean(pool: Pool) -> float:
    """The average of a pool whose scores are numbers."""
    total: int = sum(score * ways for score, ways in weights(pool).items())
    return total / prod(pool.dice)


@lru_cache(maxsize=128)
def scored_rolls(dice: tuple[int, ...], scoring: Scoring) -> Mapping[Any, int]:
    if isinstance(scoring, Total):
        return dict(enumerate(_sums(dice), scoring.start + len(dice)))
    ways = {scoring.start: 1}
    for sides in dice:
        after: dict[Any, int] = defaultdict(int)
        for score, weight in ways.items():
            for face in range(1, sides + 1):
                after[scoring.add(score, face)] += weight
        ways = dict(after)
    return ways


def _sums(dice: tuple[int, ...]) -> list[int]:
    """The ways to make each total, lowest first. A sliding window saves a step for each face."""
    ways = [1]
    for sides in dice:
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = list(map(sub, running, [0] * sides + running))
    return ways
