"""What a study finds, as plain data: one shape for every system, chart and export."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from math import inf

from fightcard.analysis.chance import percent
from fightcard.analysis.forecast import Share
from fightcard.analysis.simulation import Estimate, mean_and_reach
from fightcard.fight.header import Header

PERCENT = "%"
POINTS = "percentage points"
SERIES = ("A", "B")
HALF_A_WIN = "A fight with no winner is half a win."
RANGES = "Ranges are 95% intervals."

Interval = tuple[float, float]


class Kind(StrEnum):
    SPLIT = "split"
    """Parts of one whole."""
    NUMBERS = "numbers"
    """A few figures that share no scale."""
    BARS = "bars"
    CHANGES = "changes"
    """Amounts on either side of zero."""
    COLUMNS = "columns"
    """A distribution, in order."""
    LINE = "line"
    """A chance over time."""
    LINES = "lines"
    """A share over time for each side in turn. A figure's note names its side."""
    GRID = "grid"
    """A table, row by row."""


@dataclass(frozen=True, slots=True)
class Figure:
    key: str
    """What it measures, whatever the wording. It tells a chart's rows apart and pairs A with B."""
    label: str
    value: float
    """The figure's number, or NaN if there is none to give."""
    text: str
    """The value as it should be read."""
    unit: str
    interval: Interval | None = None
    """Where the true value lies, 19 times in 20. An exact value has none."""
    note: str = ""
    corner: int | None = None
    """The side that it belongs to, counted from the first fighter's."""
    series: str = ""
    """Which of two match-ups it comes from."""
    marked: bool = False
    against: str = ""
    """The label of its column in a grid."""
    fights: int = 0
    """How many simulated fights it rests on. An exact value rests on none."""

    @classmethod
    def of_share(
        cls, key: str, share: Share, corner: int | None = None, fights: int = 0
    ) -> "Figure":
        interval = share.interval and (100 * share.interval[0], 100 * share.interval[1])
        chance = 100 * share.chance
        return cls(
            key, share.label, chance, share.text, PERCENT, interval, corner=corner, fights=fights
        )

    @classmethod
    def of_estimate(
        cls, key: str, label: str, seen: Estimate, corner: int | None = None
    ) -> "Figure":
        share = Share(label, seen.chance, interval=seen.interval)
        return cls.of_share(key, share, corner, seen.trials)

    @classmethod
    def of_mean(cls, key: str, label: str, values: Iterable[float], unit: str) -> "Figure":
        """The mean of one value from each simulated fight. None may be below zero."""
        sample = list(values)
        mean, reach = mean_and_reach(sample)
        interval = (max(0.0, mean - reach), mean + reach) if reach < inf else None
        text = f"{mean:.0f}%" if unit == PERCENT else f"{mean:.1f}"
        return cls(key, label, mean, text, unit, interval, fights=len(sample))

    @property
    def bounds(self) -> Interval:
        return self.interval or (self.value, self.value)

    @property
    def full_label(self) -> str:
        return f"{self.label} against {self.against}" if self.against else self.label

    @property
    def short_text(self) -> str:
        """A chance for a narrow column, which still tells the unlikely from the impossible."""
        return self.text if self.interval else percent(self.value / 100, 0)

    @property
    def range_text(self) -> str:
        if self.interval is None or round(self.interval[0], 1) == round(self.interval[1], 1):
            return ""
        low, high = self.interval
        if self.unit == POINTS:
            return f"{signed(low)} to {signed(high)}"
        if self.unit == PERCENT:
            return f"{low:.1f} to {high:.1f}%"
        return f"{round(low, 1):g} to {round(high, 1):g}"


@dataclass(frozen=True, slots=True)
class Chart:
    key: str
    """What it shows, whatever the wording. No two charts of a finding share one."""
    kind: Kind
    title: str
    figures: tuple[Figure, ...]
    assumption: str
    caption: str = ""
    """How to read the chart."""
    story: tuple[str, ...] = ()
    """What happened at the marked figure."""

    @property
    def is_simulated(self) -> bool:
        return any(figure.fights for figure in self.figures)

    def figure(self, key: str) -> Figure:
        return next(it for it in self.figures if it.key == key)

    def grid(self) -> list[tuple[str, list[Figure | None]]]:
        """A grid's rows with their labels, and a gap where each would meet itself."""
        rows = [list(cells) for _, cells in groupby(self.figures, lambda it: it.key)]
        return [(row[0].label, [*row[:at], None, *row[at:]]) for at, row in enumerate(rows)]


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A match-up that a study arrived at."""

    label: str
    header: Header


@dataclass(frozen=True, slots=True)
class Finding:
    headline: str
    summary: str
    """The finding in a sentence or two. Where A and B differ, each has a line."""
    charts: tuple[Chart, ...]
    warning: str = ""
    compared: Header | None = None
    """Series B's match-up, where two are set side by side."""
    parts: tuple["Finding", ...] = ()
    """A report has a finding for each of its questions."""
    suggestions: tuple[Suggestion, ...] = ()
    """Match-ups worth fighting. The headline is about the first."""
    entrants: tuple[str, ...] = ()
    """Whom it is about, if not the match-up's own fighters."""

    @property
    def sections(self) -> tuple["Finding", ...]:
        """The findings that have the charts."""
        return self.parts or (self,)

    def chart(self, key: str) -> Chart | None:
        return next((it for it in self.charts if it.key == key), None)

    def names(self, header: Header) -> tuple[str, ...]:
        return self.entrants or tuple(sheet.name for sheet in header.fighters)

    @property
    def all_suggestions(self) -> list[Suggestion]:
        return [it for section in self.sections for it in section.suggestions]


def sample_text(charts: Iterable[Chart]) -> str:
    """How many fights simulated charts rest on, such as “40 to 1,000 fights”."""
    sizes = {it.fights for chart in charts for it in chart.figures if it.fights}
    ends = sorted({min(sizes), max(sizes)})
    return " to ".join(f"{it:,}" for it in ends) + (" fight" if ends == [1] else " fights")


def signed(value: float, decimals: int = 1) -> str:
    size = f"{abs(value):.{decimals}f}"
    return size if not float(size) else f"+{size}" if value > 0 else f"−{size}"
