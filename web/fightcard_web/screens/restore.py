"""Importing a file: checking it, what it would do, and the one tap that does it."""

from dataclasses import dataclass
from functools import partial
from time import monotonic

from fightcard.backup import Backup, salvage
from fightcard.errors import Refusal
from fightcard.odds.work import Work
from fightcard.registry import LISTINGS
from fightcard_web.app import App
from fightcard_web.importing import Plan, Verdict
from fightcard_web.page import Page, Redirect
from fightcard_web.rendering import count, macro, render
from fightcard_web.routing import action

_ROUTE = "#/restore"
_PARENT = "#/backup"
_SECONDS_BETWEEN_PAINTS = 0.15


@dataclass(slots=True)
class _Reading:
    work: Work[Backup]
    progress: float = 0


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


@action
def choose(app: App, data: bytes) -> None:
    """The backup screen shows the progress, and any refusal beside its file button."""
    app.form.memory["reading"] = reading = _Reading(salvage(data))
    _read_on(app, reading)


@action
def stop_reading(app: App) -> None:
    app.form_of(_PARENT).memory.pop("reading", None)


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


def _read_on(app: App, reading: _Reading) -> None:
    memory = app.form_of(_PARENT).memory
    if memory.get("reading") is not reading:
        return
    del memory["reading"]
    if app.route != _PARENT:
        return
    pause = monotonic() + _SECONDS_BETWEEN_PAINTS
    try:
        reading.progress = next(reading.work)
        while monotonic() < pause:
            reading.progress = next(reading.work)
    except StopIteration as done:
        _plan(app, done.value, replaces=False)
        app.go(_ROUTE)
    except Refusal as refusal:
        raise Refusal(f"{refusal} Nothing was changed.", "file") from None
    else:
        memory["reading"] = reading
        app.host.later(partial(app.run, partial(_read_on, app, reading)))


def _plan(app: App, backup: Backup, replaces: bool) -> None:
    plan = Plan(app.store, backup, replace_all=replaces)
    app.form_of(_ROUTE).memory["preview"] = _Preview(backup, plan, replaces)
