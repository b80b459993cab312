"""What a change to a match-up does for one fighter."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from fightcard.analysis.forecast import forecast
from fightcard.analysis.lab.findings import (
    HALF_A_WIN,
    POINTS,
    RANGES,
    Chart,
    Figure,
    Kind,
    signed,
)
from fightcard.analysis.lab.subject import Subject, share_of_win
from fightcard.analysis.simulation import Bout, mean_and_reach
from fightcard.analysis.solver.solver import worth_to
from fightcard.core.protocol import Seat
from fightcard.core.work import Work, portion

NOTICEABLE = 2.0
"""In percentage points. A smaller difference is no reason to change a rule."""


@dataclass(frozen=True, slots=True)
class Measure:
    """How well a simulated fight went for a fighter, from 0 to 1."""

    title: str
    caption: str
    of: Callable[[Any, Bout, Seat], float]
    """Is given the rules first."""


WINNING = Measure(
    "Chance to win",
    f"The change in percentage points. {HALF_A_WIN}",
    lambda rules, bout, seat: share_of_win(bout.winners, seat),
)


def gains(
    base: Subject, variant: Subject, seat: Seat, label: str, measures: Sequence[Measure]
) -> Work[list[Chart]]:
    """A chart of one figure for each measure. A solved duel has only its chance to win."""
    if base.solver and variant.solver:
        before = yield from portion(forecast(base.analyst), 0, 0)
        after = yield from forecast(variant.analyst)
        gain = 100 * (worth_to(seat, after.outlook) - worth_to(seat, before.outlook))
        figure = Figure(label, gain, signed(gain), POINTS)
        return [Chart(Kind.CHANGES, WINNING.title, (figure,), before.assumption, WINNING.caption)]

    olds = yield from portion(base.bouts(), 0, 0)
    news = yield from variant.bouts()
    manner = "keep to their plans, or else play" if base.analyst.plans else "play"
    assumption = (
        f"Simulated: up to {len(olds):,} seeded fights with the change, each against the same "
        f"fight without it. All {manner} like the sensible bot. {RANGES}"
    )
    charts = []
    for measure in measures:
        changes = [
            measure.of(variant.rules, new, seat) - measure.of(base.rules, old, seat)
            for old, new in zip(olds, news, strict=False)
        ]
        figure = sampled_change(label, changes)
        charts.append(Chart(Kind.CHANGES, measure.title, (figure,), assumption, measure.caption))
    return charts


def sampled_change(label: str, changes: Sequence[float]) -> Figure:
    return change_of(label, *mean_and_reach(changes), len(changes))


def change_of(label: str, mean: float, reach: float, fights: int) -> Figure:
    # The rule of three: that no fight in the sample changed does not show that none would.
    reach = max(reach, 3 / fights)
    interval = 100 * max(mean - reach, -1), 100 * min(mean + reach, 1)
    return Figure(label, 100 * mean, signed(100 * mean), POINTS, interval)


def is_clear(change: Figure) -> bool:
    """Whether it can be told from no change at all."""
    low, high = change.bounds
    return low >= 0.05 or high <= -0.05


def ranked(charts: Iterable[Chart], *, highest_first: bool = True) -> tuple[Chart, ...]:
    """Gather the figures of charts that are otherwise alike, in order of value."""
    gathered: dict[Chart, list[Figure]] = {}
    for chart in charts:
        gathered.setdefault(replace(chart, figures=()), []).extend(chart.figures)
    return tuple(
        replace(chart, figures=tuple(sorted(its, key=lambda it: it.value, reverse=highest_first)))
        for chart, its in gathered.items()
    )
