"""The playtest lab: a game, then a match-up, then its results."""

from fightcard.analysis.lab.subject import Subject
from fightcard.analysis.matchup import read_matchup
from fightcard.core import registry
from fightcard.core.editions import Edition
from fightcard.errors import Refusal
from fightcard.fight.header import Header
from fightcard_web.lab import results
from fightcard_web.seam.view import View
from fightcard_web.setup.line_up import LineUp
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page, Redirect
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action


def show(app: App, system_id: str = "", part: str = "") -> Page | Redirect:
    if not system_id:
        return Page("Lab", render("lab/start.html", form=app.form, listings=registry.listings()))
    line_up = LineUp(app, system_id, "lab")
    if part:
        has_subject = results.SUBJECT in app.form.memory
        return results.page(app) if has_subject else Redirect(f"#/lab/{system_id}")
    bar = macro("lab/controls.html", "line_up_bar", bool(line_up.sheets()))
    return Page(
        "Lab", line_up.draw("The match-up"), bar, parent="#/lab", system=system_id, wide=True
    )


def under(app: App, system_id: str, edition: Edition) -> None:
    """Open the lab's line-up under these rules."""
    LineUp(app, system_id, "lab").use(edition)
    app.go(f"#/lab/{system_id}")


@action
def run(app: App) -> None:
    header = LineUp.shown(app).header()
    last = app.form_of(f"#/lab/{header.system}/results").memory.get(results.SUBJECT)
    # An unchanged match-up keeps its file's plans, and all that was found.
    is_same = last and last.header == header.model_copy(update={"id": last.header.id})
    _open(app, last if last and is_same else Subject(header))


@action
def run_example(app: App) -> None:
    line_up = LineUp.shown(app)
    system, edition = line_up.system, line_up.edition
    fighters = [edition.adapted(sheet) for sheet in system.example]
    _load(app, Subject(Header.new(system.id, fighters, line_up.rulings(), edition)))


@action
def from_fight(app: App, record_id: str) -> None:
    header = View.of(app, record_id).fight.header
    _load(app, Subject(header))


@action
def from_file(app: App, data: bytes) -> None:
    try:
        matchup = read_matchup(data)
    except Refusal as refusal:
        raise Refusal(f"That match-up cannot be opened. {refusal}", "file") from None
    _load(app, Subject(matchup.header, matchup.analyst))


def _load(app: App, subject: Subject) -> None:
    LineUp(app, subject.header.system, "lab").load(subject.header)
    _open(app, subject)


def _open(app: App, subject: Subject) -> None:
    app.go(f"#/lab/{subject.header.system}/results")
    app.form.values.clear()
    app.form.memory[results.SUBJECT] = subject
