"""Where a chart's marks go, as percentages of its box, so that text keeps its size at any width."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, groupby
from math import isnan

from fightcard.analysis.lab.findings import PERCENT, Chart, Figure, Kind, sample_text

_ABRIDGED = 4
_MOST_DOTS = 30
_MOST_TICKS = 8
_SHADES = ("Under 20%", "20–40%", "40–60%", "60–80%", "80% or more")


@dataclass(frozen=True, slots=True)
class Bar:
    figure: Figure
    start: float
    size: float
    whisker: tuple[float, float] | None = None


@dataclass(frozen=True, slots=True)
class Dot:
    figure: Figure
    x: float
    y: float
    shown: bool
    tick: str
    """The round's number, where there is room for it."""


@dataclass(frozen=True)
class Plot:
    chart: Chart
    colours: Sequence[int]
    """Each side's colour on the board, from the first fighter's."""

    @property
    def method(self) -> str:
        return f"Simulated: {sample_text([self.chart])}" if self.chart.is_simulated else "Exact"

    @property
    def abridged(self) -> "Plot":
        """The plot with only its first few figures, which matter most."""
        return replace(self, chart=replace(self.chart, figures=self.chart.figures[:_ABRIDGED]))

    def colour(self, side: int) -> int:
        return self.colours[side % len(self.colours)]

    @property
    def zero(self) -> float:
        return self._place(0)

    @property
    def rows(self) -> list[tuple[str, list[Bar]]]:
        """Each row's label, and its bar for each series."""
        rows = (list(bars) for _, bars in groupby(self.bars, lambda bar: bar.figure.key))
        return [(bars[0].figure.label, bars) for bars in rows]

    @property
    def bars(self) -> list[Bar]:
        figures = self.chart.figures
        if self.chart.kind is Kind.SPLIT:
            starts = accumulate((figure.value for figure in figures), initial=0.0)
            return [
                Bar(it, round(x, 2), round(it.value, 2))
                for it, x in zip(figures, starts, strict=False)
            ]
        return [self._bar(figure) for figure in figures]

    @property
    def dots(self) -> list[Dot]:
        figures = self.chart.figures
        last = max(1, len(figures) - 1)
        every = (last - 1) // _MOST_TICKS + 1
        return [
            Dot(
                figure,
                round(100 * place / last, 2),
                round(100 - figure.value, 2),
                shown=last <= _MOST_DOTS or figure.marked,
                tick="" if place % every else figure.key,
            )
            for place, figure in enumerate(figures)
        ]

    @property
    def lines(self) -> list[list[Dot]]:
        """Each side's dots."""
        sides = (tuple(its) for _, its in groupby(self.chart.figures, lambda it: it.corner))
        return [replace(self, chart=replace(self.chart, figures=its)).dots for its in sides]

    @property
    def squares(self) -> list[tuple[str, str]]:
        """A grid as a heat map: each shade's label and path, with one unit to a cell."""
        paths = [""] * len(_SHADES)
        for y, (_, row) in enumerate(self.chart.grid()):
            for x, figure in enumerate(row):
                if figure:
                    paths[self.shade(figure)] += f"M{x} {y}h.9v.9h-.9z"
        return list(zip(_SHADES, paths, strict=True))

    @staticmethod
    def shade(chance: Figure) -> int:
        return min(int(chance.value * len(_SHADES) / 100), len(_SHADES) - 1)

    def only(self, place: int) -> "Plot":
        """One row of a grid, as bars."""
        _, cells = self.chart.grid()[place]
        row = (replace(it, key=str(n), label=it.against) for n, it in enumerate(cells) if it)
        return replace(self, chart=replace(self.chart, kind=Kind.BARS, figures=tuple(row)))

    def _bar(self, figure: Figure) -> Bar:
        if isnan(figure.value):
            return Bar(figure, self.zero, 0)
        start, stop = sorted((self.zero, self._place(figure.value)))
        interval = figure.interval
        whisker = interval and (self._place(interval[0]), self._place(interval[1]))
        return Bar(figure, start, round(stop - start, 2), whisker)

    def _place(self, value: float) -> float:
        low, high = self._extent
        return round(100 * (value - low) / (high - low), 2)

    @cached_property
    def _extent(self) -> tuple[float, float]:
        """The axis's two ends: it holds zero, and every bar and interval."""
        figures = self.chart.figures
        if self.chart.kind is Kind.BARS and figures[0].unit == PERCENT:
            return 0, 100
        ends = [end for it in figures for end in (it.value, *(it.interval or ())) if not isnan(end)]
        low, high = min([0.0, *ends]), max([0.0, *ends])
        return low, max(high, low + 1)
