"""A study on a screen: run in the background, stopped, started again, drawn and exported."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from markupsafe import Markup

from fightcard.analysis.lab.findings import Finding
from fightcard.analysis.lab.spreadsheet import as_csv
from fightcard.core.work import Work
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.table.by_post import PostTable
from fightcard_web.fight.saving_files import File, save_file
from fightcard_web.lab.plots import Plot
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.view import View
from fightcard_web.shell import background
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

_TEMPLATE = "lab/finding.html"
_SLOT = "study"
_FINDINGS_KEPT = 16
_COLOURS = 4


@dataclass(frozen=True, slots=True)
class Shown:
    body: Markup
    bar: Markup
    finding: Finding | None = None


@dataclass(slots=True)
class _Desk:
    """What one screen has found, and what it was last asked."""

    header: Header
    name: str = ""
    """The study's key."""
    key: Hashable = None
    stopped: bool = False
    findings: dict[Hashable, Finding] = field(default_factory=dict)


_DESK = Slot[_Desk]()


def study(
    app: App, header: Header, name: str, details: Hashable, start: Callable[[], Work[Finding]]
) -> Shown:
    """Ask at each draw. `details` holds all else that the finding depends on."""
    desk = app.form.memory.ensure(_DESK, lambda: _Desk(header))
    key = header.id, name, details
    if key != desk.key:
        background.drop(app, _SLOT)
        desk.header, desk.name, desk.key, desk.stopped = header, name, key, False
    if finding := desk.findings.get(key):
        plots = [Plot(chart, side_colours(app, header)) for chart in finding.charts]
        body = macro(_TEMPLATE, "finding", app.form, finding, plots)
        return Shown(body, macro(_TEMPLATE, "export_bar", finding), finding)
    if desk.stopped:
        return Shown(macro(_TEMPLATE, "stopped"), macro(_TEMPLATE, "start_bar"))
    job = background.job(app, _SLOT, key, lambda: _filed(app, desk, start))
    return Shown(macro(_TEMPLATE, "progress", job), macro(_TEMPLATE, "stop_bar"))


def side_colours(app: App, header: Header) -> list[int]:
    """As the board would show them, from the first fighter's side."""
    view: View = View(app, "", PostTable(Fight(header)))
    return list(dict.fromkeys(it % _COLOURS for it in tracker_of(header.system).corners(view)))


def _filed(app: App, desk: _Desk, start: Callable[[], Work[Finding]]) -> Work[None]:
    try:
        finding = yield from start()
    except Refusal as refusal:
        finding = Finding("No answer", "", (), str(refusal))
    desk.findings[desk.key] = finding
    if len(desk.findings) > _FINDINGS_KEPT:
        del desk.findings[next(iter(desk.findings))]
    app.host.announce(f"{finding.headline}. {finding.warning}".rstrip())


@action
def set_stopped(app: App, stopped: bool) -> None:
    background.drop(app, _SLOT)
    app.form.memory[_DESK].stopped = stopped


@action
def export(app: App) -> None:
    desk = app.form.memory[_DESK]
    name = f"fightcard-{desk.header.system}-{desk.name}.csv"
    save_file(app, File(name, as_csv(desk.findings[desk.key], desk.header), "text/csv"))
