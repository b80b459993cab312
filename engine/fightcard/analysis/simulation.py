"""Seeded fights between bots, for questions too large to answer exactly."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import inf, sqrt
from random import Random
from typing import Any

from fightcard.analysis.analyst import AnyAnalyst
from fightcard.analysis.bots import bots
from fightcard.core.dice import Pool, Score, Successes, Total
from fightcard.core.facts import ROUND_OVER, Fact
from fightcard.core.protocol import Answer, Choose, Done, Roll, Seat
from fightcard.core.work import Work, portion

FIGHTS = 2_000
MOVES = 300_000
"""Long fights use up this many picks and rolls first, and leave a wider interval."""
MOST_STEPS = 10_000
"""A fight that is asked this many questions is given up as unfinished."""
_Z_95 = 1.959964

Watcher = Callable[[Any, Answer, tuple[Fact, ...]], None]
"""A callback for each step: the state, the answer given in it, and the facts that followed."""


@dataclass(frozen=True, slots=True)
class Bout:
    ending: Done | None
    """How the fight ended, or nothing if it was given up."""
    rounds: int
    state: Any
    """The fight's last state."""
    facts: tuple[Fact, ...]
    """The facts of the fight's last step."""
    moves: int

    @property
    def winners(self) -> tuple[Seat, ...]:
        return self.ending.winners if self.ending else ()


@dataclass(frozen=True, slots=True)
class Estimate:
    """A chance that was seen `hits` times in `trials`."""

    hits: float
    trials: int

    @property
    def chance(self) -> float:
        return self.hits / self.trials

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        pull = _Z_95**2
        centre = (self.hits + pull / 2) / (self.trials + pull)
        reach = _Z_95 * sqrt(self.hits * (1 - self.chance) + pull / 4) / (self.trials + pull)
        low = centre - reach if self.hits else 0.0
        return low, centre + reach if self.hits < self.trials else 1.0


def estimate(outcomes: Iterable[float]) -> Estimate:
    """Estimate a chance from one entry a fight: whether it happened, or 0.5 for half a win."""
    seen = list(outcomes)
    return Estimate(sum(seen), len(seen))


def mean_and_reach(values: Iterable[float]) -> tuple[float, float]:
    """A sample's mean, and how far its 95% interval reaches on either side."""
    sample = list(values)
    mean, size = sum(sample) / len(sample), len(sample)
    if size == 1:
        return mean, inf
    variance = sum((value - mean) ** 2 for value in sample) / (size - 1)
    return mean, _Z_95 * sqrt(variance / size)


def simulate(
    analyst: AnyAnalyst,
    state: Hashable = None,
    *,
    levels: Sequence[str] | None = None,
    seed: int = 0,
    fights: int = FIGHTS,
    moves: int = MOVES,
    watch: Watcher | None = None,
) -> Work[list[Bout]]:
    """Play from a state, or from the start. Fighters keep to their plans and are otherwise bots:
    sensible ones, unless `levels` gives each seat's. The same arguments give the same bouts."""
    start = analyst.rules.start() if state is None else state
    seats = levels or [bots.SENSIBLE] * len(analyst.rules.names)
    bouts: list[Bout] = []
    spent = 0
    while len(bouts) < fights and spent < moves:
        progress = max(len(bouts) / fights, spent / moves)
        # Each fight has its own seed, so two match-ups can be compared fight by fight.
        playing = _bout(analyst, start, seats, Random(seed * 2**32 + len(bouts)), watch)
        bouts.append((yield from portion(playing, progress, progress)))
        spent += bouts[-1].moves
        yield progress
    return bouts


def rolled(roll: Roll, random: Random) -> dict[Seat, object]:
    return {pool.seat: thrown(pool, random) for pool in roll.pools}


def thrown(pool: Pool, random: Random) -> Score:
    scoring, draw = pool.scoring, random.random
    score = scoring.start
    # The two usual scorings are written out, as a call for each die is a tenth of a simulation.
    if type(scoring) is Successes:
        low, high = scoring.low - 1, scoring.high
        for sides in pool.dice:
            if low <= draw() * sides < high:
                score += 1
    elif type(scoring) is Total:
        for sides in pool.dice:
            score += int(draw() * sides) + 1
    else:
        for sides in pool.dice:
            score = scoring.add(score, int(draw() * sides) + 1)
    return score


def _bout(
    analyst: AnyAnalyst,
    state: Hashable,
    levels: Sequence[str],
    random: Random,
    watch: Watcher | None,
) -> Work[Bout]:
    rules = analyst.rules
    may_leap = not (watch or analyst.plans) and set(levels) == {bots.SENSIBLE}
    rounds = moves = steps = 0
    facts: tuple[Fact, ...] = ()
    while (steps := steps + 1) <= MOST_STEPS:
        if may_leap and (leap := analyst.leap(state, random)):
            state, answer = leap.state, leap.answer
            rounds, moves, steps = rounds + leap.rounds, moves + leap.moves, steps + leap.moves
            yield 0.0
        elif isinstance(question := rules.ask(state), Choose):
            answer = yield from _picked(analyst, state, question, levels, random)
        elif isinstance(question, Roll):
            answer = rolled(question, random)
        else:
            return Bout(question, rounds, state, facts, moves)
        after, facts = rules.apply(state, answer)
        if watch:
            watch(state, answer, facts)
        state = after
        for fact in facts:
            if fact is ROUND_OVER:
                rounds += 1
        moves += len(answer)
    return Bout(None, rounds, state, (), moves)


def _picked(
    analyst: AnyAnalyst, state: Hashable, question: Choose, levels: Sequence[str], random: Random
) -> Work[Answer]:
    picks = {}
    for offer in question.offers[:1] if question.any_one else question.offers:
        picks[offer.seat] = yield from bots.choose(
            analyst, levels[offer.seat], state, offer, random
        )
    yield 0.0
    return picks
