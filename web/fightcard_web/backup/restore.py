"""Importing a file: checking it, what it would do, and the one tap that does it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from fightcard.core import registry
from fightcard.core.facts import listed
from fightcard.core.work import Work
from fightcard.errors import Refusal
from fightcard.formats.backup import Backup, salvage
from fightcard_web.backup.importing import Plan, Step, Verdict
from fightcard_web.shell.app import App
from fightcard_web.shell.background import Job, drop, job
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.page import Page, Redirect
from fightcard_web.shell.rendering import count, macro, render
from fightcard_web.shell.routing import action

_ROUTE = "#/restore"
_PARENT = "#/backup"
_JOB = "import"


@dataclass(frozen=True, slots=True)
class _Preview:
    backup: Backup
    plan: Plan
    replaces: bool


_PREVIEW = Slot[_Preview]()
_FILE = Slot[bytes]()


def show(app: App) -> Page | Redirect:
    preview = app.form.memory.get(_PREVIEW)
    if preview is None:
        return Redirect(_PARENT)
    steps = preview.plan.steps
    groups = {verdict: [step for step in steps if step.verdict is verdict] for verdict in Verdict}
    body = render(
        "backup/preview.html",
        form=app.form,
        it=preview,
        holds=_counted(it for it in steps if it.verdict is not Verdict.REMOVED),
        groups=groups,
        listings=registry.listings(),
    )
    bar = macro("backup/parts.html", "preview_bar", preview)
    # The file is gone after a reload, so this screen must not be painted again.
    return Page("Import", body, bar, parent=_PARENT, secret=True)


def reading(app: App) -> Job[None] | None:
    """The check of a chosen file. It runs on the backup screen, beside the file button."""
    data = app.form.memory.get(_FILE)
    return None if data is None else job(app, _JOB, None, partial(_read, app, data))


@action
def choose(app: App, data: bytes) -> None:
    stop_reading(app)
    app.form.memory[_FILE] = data


@action
def stop_reading(app: App) -> None:
    drop(app, _JOB)
    app.form.memory.pop(_FILE)


@action
def set_mode(app: App, replaces: bool) -> None:
    _plan(app, app.form.memory[_PREVIEW].backup, replaces)


@action
def confirm(app: App) -> None:
    preview = app.form.memory[_PREVIEW]
    try:
        preview.plan.carry_out()
    except Refusal:
        _plan(app, preview.backup, preview.replaces)
        raise
    cancel(app)
    app.tell(f"Imported {_counted(step for step in preview.plan.steps if step.verdict.takes)}.")


@action
def cancel(app: App) -> None:
    app.forget_form()
    app.back(_PARENT)


def _counted(steps: Iterable[Step]) -> str:
    kinds = Counter(step.kind for step in steps)
    return listed([count(number, kind) for kind, number in sorted(kinds.items())] or ["nothing"])


def _read(app: App, data: bytes) -> Work[None]:
    try:
        backup = yield from salvage(data)
    except Refusal as refusal:
        stop_reading(app)
        raise Refusal(f"{refusal} Nothing was changed.", "file") from None
    stop_reading(app)
    _plan(app, backup, replaces=False)
    app.go(_ROUTE)


def _plan(app: App, backup: Backup, replaces: bool) -> None:
    plan = Plan(app.repository, backup, replace_all=replaces)
    app.form_of(_ROUTE).memory[_PREVIEW] = _Preview(backup, plan, replaces)
