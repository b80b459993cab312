"""Backups: exporting, how full storage is, and unreadable records."""

from collections import Counter
from dataclasses import replace
from functools import partial

from fightcard_web.backup import dates, exports
from fightcard_web.saved.kinds import kind_of
from fightcard_web.saved.storage import SMALLEST_QUOTA, size_of
from fightcard_web.sharing.saving_files import save_file
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.page import NOTHING, Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action

_ROUTE = "#/backup"
_UNREADABLE_SHOWN = 20
_PERSISTS = Slot[bool]()
"""Whether the browser promises to keep storage. It is empty until the browser has answered."""


def arrive(app: App) -> None:
    app.host.ask_to_persist(partial(_persists, app))


def show(app: App) -> Page:
    repository = app.repository
    records = repository.records()
    used, unreadable = size_of(records), repository.unreadable()
    faulty = Counter(kind_of(it.key, it.text).name for it in unreadable)
    body = render(
        "backup/screen.html",
        last=dates.last_backup(repository),
        work=dates.told(dates.work_in_no_backup(repository)),
        tallies=[(it.kind, it.count() - faulty[it.kind.name]) for it in repository.stores.values()],
        binned=repository.bin.count(),
        is_empty=not records,
        used=_in_bytes(used),
        quota=_in_bytes(SMALLEST_QUOTA),
        share=used / SMALLEST_QUOTA,
        persists=app.form.memory.get(_PERSISTS),
        unreadable=unreadable,
        most_shown=_UNREADABLE_SHOWN,
        kind_of=kind_of,
    )
    export = ("Export everything", "backup.screen.export_all", "primary")
    return Page(
        "Backup", body, macro("ui/controls.html", "button", *export) if records else NOTHING
    )


@action
def export_all(app: App) -> None:
    repository = app.repository
    file = exports.everything(repository, app.drafts.too_long())
    note = partial(dates.note_backup, repository, repository.clock())
    save_file(app, replace(file, handed_over=note))


@action
def export_character(app: App, id: str) -> None:
    save_file(app, exports.character(app.repository, id))


@action
def export_edition(app: App, id: str) -> None:
    save_file(app, exports.edition(app.repository, id))


@action
def export_fight(app: App, id: str) -> None:
    save_file(app, exports.fight(app.repository, id))


@action
def export_raw(app: App, key: str) -> None:
    save_file(app, exports.raw_record(app.repository, key))


@action
def delete_raw(app: App, key: str) -> None:
    app.repository.delete(key)
    app.tell_deleted("The record is deleted.")


def _persists(app: App, granted: bool) -> None:
    app.form_of(_ROUTE).memory[_PERSISTS] = granted
    if app.route == _ROUTE:
        app.draw()


def _in_bytes(characters: int) -> str:
    kilobytes = -(-2 * characters // 1024)
    return f"{kilobytes} KB" if kilobytes < 1000 else f"{round(kilobytes / 1024, 1):g} MB"
