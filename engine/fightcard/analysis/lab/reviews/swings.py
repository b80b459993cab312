"""A finished duel's chance to win, step by step, and what moved it."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby, pairwise
from math import ceil
from random import Random
from statistics import fmean

from fightcard.analysis.analyst import AnyAnalyst
from fightcard.analysis.analysts import shared_analyst
from fightcard.analysis.lab.subject import share_of_win
from fightcard.analysis.simulation import MOST_STEPS, simulate
from fightcard.analysis.solver.solver import Solver, worth_to
from fightcard.core.choices import Choice
from fightcard.core.protocol import Choose, Done, Seat
from fightcard.core.work import Work, portion
from fightcard.errors import Refusal
from fightcard.fight.events import Ended, Intervened, Picked, Revealed
from fightcard.fight.fight import Fight

_MOVES = 250_000
"""Roughly what a simulated review may spend on all of its steps."""
_FEWEST_FIGHTS, _MOST_FIGHTS = 40, 400
_STRETCHES = 10
"""A long duel is weighed at this many points, so that its review grows only as its length does."""

Worth = Sequence[float]
"""A fighter's share of the win: one exact number, or one for each seeded fight."""


class Cause(StrEnum):
    DICE = "dice"
    CHOICES = "choices"
    GM = "gm"


@dataclass(frozen=True, slots=True)
class _Step:
    round: int
    cause: Cause
    position: Hashable
    """The state that it led to, or the result."""
    picks: dict[Seat, Choice] | None = None
    chooser: Seat | None = None
    """Who yielded or gave an order."""


@dataclass(frozen=True, slots=True, eq=False)
class Swing:
    rounds: range
    """The one round of its step, or those of its stretch of a long duel."""
    cause: Cause
    change: Worth
    after: Worth
    slips: dict[Seat, float]
    """What each fighter's pick cost them against best play, in a solved duel."""


@dataclass(frozen=True, slots=True)
class Account:
    """The start and the swings add up to the result."""

    start: Worth
    swings: Sequence[Swing]

    @property
    def is_exact(self) -> bool:
        return len(self.start) == 1

    def total(self, cause: Cause) -> Worth:
        changes = [swing.change for swing in self.swings if swing.cause is cause]
        return [sum(change[fight] for change in changes) for fight in range(len(self.start))]


def account(fight: Fight, seat: Seat) -> Work[Account]:
    analyst, steps = shared_analyst(fight.header), list(_steps(fight))
    positions = [fight.moments[0].state, *(step.position for step in steps)]
    states = [position for position in positions if not isinstance(position, Done)]
    # A GM's amendment can put part of a fight out of reach, and two methods would not add up.
    solver = analyst.solver(states[0]) if all(map(analyst.solver, states)) else None
    if solver:
        yield from portion(solver.outlook(states[0]), 0, 0.7)
        fights, begun = 1, 0.7
    else:
        sample = simulate(analyst, fights=_FEWEST_FIGHTS, moves=MOST_STEPS)
        bouts = yield from portion(sample, 0, 0.05)
        # The average state is half-way through, so it takes half as long to play out as the start.
        playout = max(1.0, fmean(bout.moves for bout in bouts) / 2)
        if len(states) * playout * _FEWEST_FIGHTS > _MOVES:
            fights = _sample_size(3 * _STRETCHES * playout)
            stretches = _by_stretches(analyst, positions, steps, seat, fights)
            return (yield from portion(stretches, 0.05, 1))
        fights, begun = _sample_size(len(states) * playout), 0.05

    worths: list[Worth] = []
    stride = (0.95 - begun) / len(positions)
    for place, position in enumerate(positions):
        work = _worth(analyst, solver, position, seat, fights)
        worths.append(
            (yield from portion(work, begun + place * stride, begun + (place + 1) * stride))
        )

    swings = []
    for step, state, (before, after) in zip(steps, positions, pairwise(worths), strict=False):
        change = [new - old for old, new in zip(before, after, strict=True)]
        slips = {}
        if solver and step.picks:
            slips = yield from portion(_slips(solver, state, step.picks), 0.95, 0.95)
        elif solver and step.chooser is not None:
            slips = {step.chooser: -change[0] if step.chooser == seat else change[0]}
        swings.append(Swing(range(step.round, step.round + 1), step.cause, change, after, slips))
    return Account(worths[0], swings)


def _steps(fight: Fight) -> Iterator[_Step]:
    for before, after in pairwise(fight.moments):
        event, question, state = after.event, before.question, before.state
        if isinstance(question, Done):
            return
        reached = after.question if isinstance(after.question, Done) else after.state
        if isinstance(event, Ended) or (isinstance(event, Intervened) and event.action == "amend"):
            yield _Step(before.round, Cause.GM, reached)
            continue
        if isinstance(event, Intervened):
            yield _Step(before.round, Cause.CHOICES, reached, chooser=event.seat)
            continue
        if isinstance(event, Picked | Revealed) and isinstance(question, Choose):
            picks = {**before.picks, event.seat: event.choice}
            if question.any_one or len(picks) == len(question.offers):
                # The last pick may also settle a roll, if its dice are in or it needs none.
                state = fight.rules.apply(state, picks)[0]
                picked = reached if state == after.state else state
                yield _Step(before.round, Cause.CHOICES, picked, picks)
        if state != after.state:
            yield _Step(before.round, Cause.DICE, reached)


def _sample_size(moves_a_fight: float) -> int:
    if moves_a_fight * _FEWEST_FIGHTS > 8 * _MOVES:
        raise Refusal("This duel is too long to review, exactly or by simulation.")
    return min(max(int(_MOVES / moves_a_fight), _FEWEST_FIGHTS), _MOST_FIGHTS)


def _by_stretches(
    analyst: AnyAnalyst,
    positions: Sequence[Hashable],
    steps: Sequence[_Step],
    seat: Seat,
    fights: int,
) -> Work[Account]:
    """Weigh the end of each stretch of rounds, and share its change between the causes.

    Each seeded fight weighs one of the stretch's picks, drawn at random, and counts it once for
    every pick there. That is right on average, and the intervals show its noise. The GM's steps
    are weighed likewise, and the dice get the rest.
    """

    def share(position: Hashable, seed: int) -> Work[float]:
        if isinstance(position, Done):
            return share_of_win(position.winners, seat)
        (bout,) = yield from portion(simulate(analyst, position, seed=seed, fights=1), done, done)
        return share_of_win(bout.winners, seat)

    def shares(position: Hashable) -> Work[Worth]:
        found = []
        for seed in range(fights):
            found.append((yield from share(position, seed)))
        return found

    def moved_by(places: Sequence[int]) -> Work[Worth]:
        changes = []
        for seed, place in enumerate(random.choices(places, k=fights)):
            change = yield from share(positions[place + 1], seed)
            changes.append(len(places) * (change - (yield from share(positions[place], seed))))
        return changes

    done, random, swings = 0.0, Random(0), []
    width = ceil(max((step.round for step in steps), default=1) / _STRETCHES)
    start = worth = yield from shares(positions[0])
    for _, stretch in groupby(range(len(steps)), lambda place: (steps[place].round - 1) // width):
        places = list(stretch)
        rounds, done = (
            range(steps[places[0]].round, steps[places[-1]].round + 1),
            places[0] / len(steps),
        )
        for cause in (Cause.CHOICES, Cause.GM):
            if its := [place for place in places if steps[place].cause is cause]:
                change = yield from moved_by(its)
                worth = [old + more for old, more in zip(worth, change, strict=True)]
                swings.append(Swing(rounds, cause, change, worth, {}))
        after = yield from shares(positions[places[-1] + 1])
        rest = [new - old for old, new in zip(worth, after, strict=True)]
        swings.append(Swing(rounds, Cause.DICE, rest, after, {}))
        worth = after
    return Account(start, swings)


def _worth(
    analyst: AnyAnalyst, solver: Solver | None, position: Hashable, seat: Seat, fights: int
) -> Work[Worth]:
    if isinstance(position, Done):
        return [share_of_win(position.winners, seat)] * fights
    if solver:
        return [worth_to(seat, (yield from solver.outlook(position)))]
    # Every step uses the same seeds, so the pick that the bot would have made changes nothing.
    bouts = yield from simulate(analyst, position, fights=fights, moves=fights * 2 * MOST_STEPS)
    return [share_of_win(bout.winners, seat) for bout in bouts]


def _slips(solver: Solver, state: Hashable, picks: dict[Seat, Choice]) -> Work[dict[Seat, float]]:
    before = yield from solver.outlook(state)
    slips = {}
    for seat, pick in picks.items():
        worths = yield from solver.worths(state, seat, [pick])
        slips[seat] = worth_to(seat, before) - worths[pick]
    return slips
