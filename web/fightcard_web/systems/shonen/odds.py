"""The heat map: how a round goes for every pair of picks."""

from dataclasses import dataclass

from markupsafe import Markup

from fightcard.analysis.chance import percent
from fightcard.analysis.pools import mean
from fightcard.analysis.solver.game import Split
from fightcard.core.choices import Choice
from fightcard.core.protocol import Seat
from fightcard.core.work import Work
from fightcard.rulesets.shonen.analysis import rounds
from fightcard.rulesets.shonen.duel import AnyDuel
from fightcard.rulesets.shonen.model_two import ModelTwo
from fightcard_web.shell import background
from fightcard_web.shell.rendering import macro
from fightcard_web.systems.shonen.view import ShonenView

_TEMPLATE = "systems/shonen/odds.html"
_MOST_PICKS = 9
_SHADES = 5


@dataclass(frozen=True, slots=True)
class Heading:
    group: str
    name: str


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
    rows: list[Heading]
    columns: list[Heading]
    cells: list[list[Cell]]


def details(view: ShonenView) -> Markup:
    rules, job = view.rules, None
    if view.form.flag("fold.heat"):
        job = background.job(view.app, "heat", (), lambda: _heat_map(rules))
    return macro(_TEMPLATE, "heat_fold", view, job, isinstance(rules, ModelTwo))


def _heat_map(rules: AnyDuel) -> Work[HeatMap]:
    yield 0.0
    rows, columns = _headings(rules, 0), _headings(rules, 1)
    splits = yield from rounds.table(rules, list(rows.values()), list(columns.values()))
    return HeatMap(list(rows), list(columns), [list(map(Cell, row)) for row in splits])


def _headings(rules: AnyDuel, seat: Seat) -> dict[Heading, Choice]:
    picks = rounds.table_picks(rules, seat)
    if isinstance(rules, ModelTwo):
        return {Heading(p.text("tactical").title(), p.text("physical").title()): p for p in picks}
    # Classic Styles differ only in their dice, which also make shorter headings.
    picks.sort(key=lambda pick: -mean(rules.pool(seat, pick)))
    by_dice = {Heading("", str(rules.sheets[seat].dice(p.text("style")))): p for p in picks}
    return dict(list(by_dice.items())[:_MOST_PICKS])
