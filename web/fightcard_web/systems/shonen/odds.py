"""The heat map: how a round goes for every pair of picks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil

from markupsafe import Markup

from fightcard.analysis.chance import percent
from fightcard.analysis.pools import mean
from fightcard.analysis.solver.game import Split
from fightcard.core.choices import Choice
from fightcard.core.protocol import Seat
from fightcard.core.work import Work
from fightcard.rulesets.shonen.analysis import rounds
from fightcard.rulesets.shonen.duel import SEATS, AnyDuel, Pair
from fightcard.rulesets.shonen.model_one import ModelOne
from fightcard.rulesets.shonen.model_two import ModelTwo, best_styles, pick_of
from fightcard_web.shell import background
from fightcard_web.shell.rendering import macro
from fightcard_web.systems.shonen.view import ShonenView

_TEMPLATE = "systems/shonen/odds.html"
_MOST_COLUMNS = 9
"""The most columns that can be read on the narrowest phone. More go in another table."""
_MOST_POOLS = 16
"""Past this many, the map shows one Tactical Style at a time."""
_SHADES = 5


@dataclass(frozen=True, slots=True)
class Heading:
    pick: Choice
    name: str
    short: str
    group: str = ""
    """The name of the Tactical Style that it shares with its neighbours."""


@dataclass(frozen=True, slots=True)
class Cell:
    split: Split

    def text(self, outcome: str) -> str:
        return percent(getattr(self.split, outcome), 0).removesuffix("%")

    @property
    def look(self) -> str:
        """The favourite's colour, deeper with the lead."""
        lead = self.split.win - self.split.loss
        return f"corner-{int(lead < 0)} heat-{round(abs(lead) * _SHADES)}"


@dataclass(frozen=True, slots=True)
class HeatMap:
    rows: list[list[Heading]]
    columns: list[list[Heading]]
    """The columns' headings. Like the rows', they are in runs that share a Tactical Style."""
    cells: dict[tuple[Choice, Choice], Cell]


@dataclass(frozen=True, slots=True)
class Narrowing:
    """Chips that choose which of a fighter's Styles in one group the map is drawn for."""

    field: str
    label: str
    styles: list[tuple[str, str]]
    chosen: str


def details(view: ShonenView) -> Markup:
    rules, job = view.rules, None
    narrowings: list[Narrowing] = []
    if view.form.flag("fold.heat"):
        sides = []
        for seat in SEATS:
            if isinstance(rules, ModelTwo):
                narrowed = _narrowed(view, rules, seat)
                narrowings += (it for it in narrowed.values() if len(it.styles) > 1)
                sides.append(_style_headings(rules, narrowed))
            elif isinstance(rules, ModelOne):
                sides.append(_dice_headings(rules, seat))
        extra = rules.extra_dice(view.state)
        shown, (rows, columns) = (*(it.chosen for it in narrowings), extra), sides
        job = background.job(
            view.app, "heat", shown, lambda: _heat_maps(rules, rows, columns, extra)
        )
    return macro(_TEMPLATE, "heat_fold", view, job, narrowings)


def _heat_maps(
    rules: AnyDuel, rows: list[Heading], columns: list[Heading], extra: Pair
) -> Work[list[HeatMap]]:
    yield 0.0
    splits = yield from rounds.table(
        rules, [it.pick for it in rows], [it.pick for it in columns], extra=extra
    )
    cells = {
        (row.pick, column.pick): Cell(split)
        for row, line in zip(rows, splits, strict=True)
        for column, split in zip(columns, line, strict=True)
    }
    width = ceil(len(columns) / ceil(len(columns) / _MOST_COLUMNS))
    parts = (columns[start : start + width] for start in range(0, len(columns), width))
    return [HeatMap(_runs(rows), _runs(part), cells) for part in parts]


def _runs(headings: Sequence[Heading]) -> list[list[Heading]]:
    return [list(run) for _, run in groupby(headings, lambda heading: heading.group)]


def _narrowed(view: ShonenView, rules: ModelTwo, seat: Seat) -> dict[str, Narrowing]:
    ratings, weapons = rules.sheets[seat].styles, rounds.strong_styles(rules, seat)["weapon"]
    groups: dict[str, Sequence[str]] = {"weapon": list(filter(ratings.get, weapons)) or weapons}
    if len(rules.groups["tactical"]) * len(rules.groups["physical"]) > _MOST_POOLS:
        groups["tactical"] = rules.groups["tactical"]
    best, narrowed = best_styles(rules.edition, rules.sheets[seat]), {}
    for group, styles in groups.items():
        field = f"fold.heat-{group}-{seat}"
        wanted = view.form.text(field), best[group], styles[0]
        narrowed[group] = Narrowing(
            field,
            f"{view.names[seat]}’s {group.title()} Style",
            [(style, rules.labels[style]) for style in styles],
            next(style for style in wanted if style in styles),
        )
    return narrowed


def _style_headings(rules: ModelTwo, narrowed: Mapping[str, Narrowing]) -> list[Heading]:
    groups = rules.groups | {group: (it.chosen,) for group, it in narrowed.items()}
    named = rules.edition.names
    names = [named[style] for style in groups["physical"]]
    return [
        Heading(
            pick_of({"tactical": tactical, "physical": physical, "weapon": groups["weapon"][0]}),
            name,
            short,
            named[tactical],
        )
        for tactical in groups["tactical"]
        for physical, name, short in zip(groups["physical"], names, _initials(names), strict=True)
    ]


def _initials(names: Sequence[str]) -> list[str]:
    """A letter or two for each name or, where those would clash, a number."""
    for length in (1, 2):
        if len({name[:length] for name in names}) == len(names):
            return [name[:length] for name in names]
    return [str(number) for number in range(1, len(names) + 1)]


def _dice_headings(rules: ModelOne, seat: Seat) -> list[Heading]:
    """Classic Styles differ only in their dice, which also make shorter headings."""
    picks = sorted(rounds.table_picks(rules, seat), key=lambda it: -mean(rules.pool(seat, it)))
    by_dice = {str(rules.dice_of(seat, pick)): pick for pick in picks}
    return [Heading(pick, dice, dice) for dice, pick in by_dice.items()][:_MOST_COLUMNS]
