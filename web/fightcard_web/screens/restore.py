"""Importing a file: checking it, what it would do, and the one tap that does it."""

from dataclasses import dataclass
from functools import partial

from fightcard.backup import Backup, salvage
from fightcard.errors import Refusal
from fightcard.odds.work import Work
from fightcard.registry import LISTINGS
from fightcard_web.app import App
from fightcard_web.background import Job, drop, job
from fightcard_web.importing import Plan, Verdict
from fightcard_web.page import Page, Redirect
from fightcard_web.rendering import count, macro, render
from fightcard_web.routing import action

_ROUTE = "#/restore"
_PARENT = "#/backup"
_JOB = "import"


@dataclass(frozen=True, slots=True)
class _Preview:
    backup: Backup
    plan: Plan
    replaces: bool


def show(app: App) -> Page | Redirect:
    preview: _Preview | None = app.form.memory.get("preview")
    if preview is None:
        return Redirect(_PARENT)
    steps = preview.plan.steps
    groups = {verdict: [step for step in steps if step.verdict is verdict] for verdict in Verdict}
    body = render(
        "backup/preview.html", form=app.form, it=preview, groups=groups, listings=LISTINGS
    )
    bar = macro("backup/parts.html", "preview_bar", preview)
    # The file is gone after a reload, so this screen must not be painted again.
    return Page("Import", body, bar, parent=_PARENT, secret=True)


def reading(app: App) -> Job[None] | None:
    """The check of a chosen file. It runs on the backup screen, beside the file button."""
    data: bytes | None = app.form.memory.get("file")
    return None if data is None else job(app, _JOB, None, partial(_read, app, data))


@action
def choose(app: App, data: bytes) -> None:
    stop_reading(app)
    app.form.memory["file"] = data


@action
def stop_reading(app: App) -> None:
    drop(app, _JOB)
    app.form.memory.pop("file", None)


@action
def set_mode(app: App, replaces: bool) -> None:
    _plan(app, app.form.memory["preview"].backup, replaces)


@action
def confirm(app: App) -> None:
    preview: _Preview = app.form.memory["preview"]
    try:
        preview.plan.carry_out()
    except Refusal:
        _plan(app, preview.backup, preview.replaces)
        raise
    taken = [step for step in preview.plan.steps if step.verdict.takes]
    fights = sum(step.is_fight for step in taken)
    cancel(app)
    app.tell(f"Imported {count(len(taken) - fights, 'character')} and {count(fights, 'fight')}.")


@action
def cancel(app: App) -> None:
    app.forget_form()
    app.back(_PARENT)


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
    plan = Plan(app.store, backup, replace_all=replaces)
    app.form_of(_ROUTE).memory["preview"] = _Preview(backup, plan, replaces)
