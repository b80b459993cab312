"""A study on a screen: run in the background, stopped, started again, drawn and exported."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial

from markupsafe import Markup

from fightcard.analysis.lab.exports.documents import as_page, as_post
from fightcard.analysis.lab.exports.spreadsheet import as_csv
from fightcard.analysis.lab.findings import Finding
from fightcard.core.work import Work
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.table.by_post import PostTable
from fightcard_web.lab.plots import Plot
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.view import View
from fightcard_web.setup.line_up_form import LineUpForm
from fightcard_web.sharing.saving_files import File, save_file
from fightcard_web.sharing.send_page import AsFile, Sendable, go_to_send
from fightcard_web.shell import background
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import DraftSlot, Slot
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

_TEMPLATE = "lab/finding.html"
_SLOT = "study"
_FINDINGS_KEPT = 16

Task = partial[Work[Finding]]
"""A study for the worker. Its last argument, still to come, takes each partial finding."""


@dataclass(frozen=True, slots=True)
class Shown:
    body: Markup
    bar: Markup
    is_simulated: bool = False


@dataclass(slots=True)
class _Desk:
    """What one screen has found, and what it was last asked."""

    header: Header
    name: str = ""
    """The study's key."""
    key: Hashable = None
    link: Callable[[], str] = str
    """Makes the study's link, which is empty if it has none."""
    colours: Sequence[int] = ()
    stopped: bool = False
    so_far: Finding | None = None
    findings: dict[Hashable, Finding] = field(default_factory=dict)

    def file(self, extension: str, write: Callable[[Finding, Header], str], kind: str) -> File:
        name = f"fightcard-{self.header.system}-{self.name}.{extension}"
        return File(name, write(self.findings[self.key], self.header), kind)


_DESK = Slot[_Desk]()
FOR_GMS = DraftSlot("for_gms", bool, incidental=True)
"""The study is of a fight that hides something, so sending it is named as for another GM."""


def study(
    app: App,
    header: Header,
    name: str,
    details: Hashable,
    task: Task,
    link: Callable[[], str] = str,
    *,
    for_gms: bool = False,
    colours: Sequence[int] = (),
) -> Shown:
    """Run or show a study; call it at each draw. `details` is all else that it depends on.

    `colours` are the sides', if they are not those of the header's own fighters.
    """
    desk = app.form.memory.ensure(_DESK, lambda: _Desk(header))
    key, desk.link = (header.id, name, details), link
    if key != desk.key:
        background.drop(app, _SLOT)
        desk.header, desk.name, desk.key = header, name, key
        desk.stopped, desk.so_far = False, None
        desk.colours = colours or opening_colours(app, header)
    if key not in desk.findings:
        if desk.stopped:
            return Shown(
                macro(_TEMPLATE, "stopped", _so_far(app, desk)), macro(_TEMPLATE, "start_bar")
            )
        job = background.long_job(app, _SLOT, key, task)
        if not (job.done and job.result):
            desk.so_far = job.result
            body = macro(_TEMPLATE, "progress", job) + _so_far(app, desk)
            return Shown(body, macro(_TEMPLATE, "stop_bar"))
        _file(app, desk, job.result)
    found = desk.findings[key]
    charts = [chart for part in found.sections for chart in part.charts]
    body = _drawn(app, desk, found)
    bar = macro(_TEMPLATE, "done_bar", bool(charts), for_gms or app.form.memory.get(FOR_GMS))
    return Shown(body, bar, any(chart.is_simulated for chart in charts))


def side_colours(view: View) -> list[int]:
    """Each side's colour on the board, starting with the first fighter's."""
    tracker = tracker_of(view.system)
    return list(dict(zip(tracker.sides(view), tracker.corners(view), strict=True)).values())


def opening_colours(app: App, header: Header) -> list[int]:
    return side_colours(View(app, "", PostTable(Fight(header))))


def _file(app: App, desk: _Desk, finding: Finding) -> None:
    desk.findings[desk.key] = finding
    if len(desk.findings) > _FINDINGS_KEPT:
        del desk.findings[next(iter(desk.findings))]
    app.host.announce(f"{finding.headline}. {finding.warning}".rstrip())


def _so_far(app: App, desk: _Desk) -> Markup:
    return _drawn(app, desk, desk.so_far, is_whole=False) if desk.so_far else NOTHING


def _drawn(app: App, desk: _Desk, found: Finding, *, is_whole: bool = True) -> Markup:
    colours = desk.colours
    parts = [(it, [Plot(chart, colours) for chart in it.charts]) for it in (found, *found.parts)]
    return macro(_TEMPLATE, "finding", app.form, parts, found.all_suggestions if is_whole else ())


@action
def send(app: App) -> None:
    desk, args = app.form.memory[_DESK], {"route": app.route}
    found, link = desk.findings[desk.key], desk.link()
    it = Sendable(
        found.headline,
        "Whoever opens the link runs the same study." if link else "The study’s findings.",
        link,
        post=partial(as_post, found, desk.header),
        files=[
            AsFile("lab.running.export_page", args, "Save as a page"),
            AsFile("lab.running.export", args, "Export as CSV"),
        ],
    )
    go_to_send(app, it, system=desk.header.system)


@action
def set_stopped(app: App, stopped: bool) -> None:
    background.drop(app, _SLOT)
    app.form.memory[_DESK].stopped = stopped


@action
def export(app: App, route: str) -> None:
    save_file(app, app.form_of(route).memory[_DESK].file("csv", as_csv, "text/csv"))


@action
def export_page(app: App, route: str) -> None:
    save_file(app, app.form_of(route).memory[_DESK].file("html", as_page, "text/html"))


@action
def fight_this(app: App, suggestion: int = 0) -> None:
    """Set up a match-up that the study arrived at, or else the one under study."""
    desk = app.form.memory[_DESK]
    suggestions = desk.findings[desk.key].all_suggestions
    header = suggestions[suggestion].header if suggestions else desk.header
    studied = LineUpForm(app, header.system, "lab")
    LineUpForm(app, header.system).load(studied.recast(header))
    app.go(f"#/new/{header.system}")
