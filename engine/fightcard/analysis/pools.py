"""Every way that a pool can fall, scored by the pool's own scoring."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import accumulate
from math import comb, prod
from operator import sub

from fightcard.analysis.chance import share
from fightcard.core.dice import Pool, Score, Scoring, Successes, Total
from fightcard.core.typed.notation import Dice
from fightcard.core.work import Work, finish, ready

Weights = Mapping[Score, int]
"""The number of a pool's equally likely rolls that make each score."""

MOST_SCORES_KEPT = 250_000
"""Room for two of the largest pools."""
_MOST_POOLS_KEPT = 128
_counted: dict[tuple[tuple[int, ...], Scoring], Weights] = {}


def counting(pool: Pool) -> Work[Weights]:
    key = pool.dice, pool.scoring
    ways = _counted.pop(key, None)
    if ways is None:
        ways = yield from _count(pool)
        _make_room(len(ways))
    _counted[key] = ways
    return ways


def weights(pool: Pool) -> Weights:
    """The ways that a small pool can fall, counted without a pause."""
    return finish(counting(pool))


def chances(pool: Pool) -> dict[Score, float]:
    rolls = prod(pool.dice)
    return {score: share(ways, rolls - ways) for score, ways in weights(pool).items()}


def mean(pool: Pool) -> float:
    """The average of a pool whose scores are numbers."""
    if isinstance(pool.scoring, Total):
        return Dice(pool.dice, pool.scoring.start).mean
    total: int = sum(score * ways for score, ways in weights(pool).items())
    return total / prod(pool.dice)


def forget() -> None:
    _counted.clear()


def _make_room(scores: int) -> None:
    """Drop the pools that were used longest ago."""
    while _counted and (
        len(_counted) >= _MOST_POOLS_KEPT
        or scores + sum(map(len, _counted.values())) > MOST_SCORES_KEPT
    ):
        del _counted[next(iter(_counted))]


def _count(pool: Pool) -> Work[Weights]:
    if isinstance(pool.scoring, Total):
        return _sums(pool)
    if isinstance(pool.scoring, Successes) and len(set(pool.dice)) == 1:
        return ready(_binomial(pool.scoring, len(pool.dice), pool.dice[0]))
    return _folds(pool)


def _binomial(scoring: Successes, dice: int, sides: int) -> Weights:
    hits = sum(map(scoring.counts, range(1, sides + 1)))
    ways = (comb(dice, n) * hits**n * (sides - hits) ** (dice - n) for n in range(dice + 1))
    return {score: weight for score, weight in enumerate(ways, scoring.start) if weight}


def _folds(pool: Pool) -> Work[Weights]:
    ways = {pool.scoring.start: 1}
    for done, sides in enumerate(pool.dice):
        after: dict[Score, int] = defaultdict(int)
        for score, weight in ways.items():
            for face in range(1, sides + 1):
                after[pool.scoring.add(score, face)] += weight
        ways = dict(after)
        yield done / len(pool.dice)
    return ways


def _sums(pool: Pool) -> Work[Weights]:
    """A sliding window saves a step for each face."""
    ways = [1]
    for done, sides in enumerate(pool.dice):
        running = list(accumulate(ways + [0] * (sides - 1)))
        yield done / len(pool.dice)
        ways = list(map(sub, running, [0] * sides + running))
        yield done / len(pool.dice)
    return dict(enumerate(ways, pool.scoring.start + len(pool.dice)))
