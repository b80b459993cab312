"""Backups: exporting, choosing a file to import, how full storage is, and unreadable records."""

from functools import partial

from fightcard_web import exports
from fightcard_web.app import App
from fightcard_web.exports import Export
from fightcard_web.page import NOTHING, Page
from fightcard_web.rendering import macro, render
from fightcard_web.routing import action
from fightcard_web.screens.restore import reading
from fightcard_web.storage import SMALLEST_QUOTA, size_of
from fightcard_web.store import FIGHTS

_ROUTE = "#/backup"
_UNREADABLE_SHOWN = 20


def show(app: App) -> Page:
    store, memory = app.store, app.form.memory
    if "persists" not in memory:
        memory["persists"] = None
        app.host.ask_to_persist(partial(_persists, app))
    records = store.records()
    used, unreadable = size_of(records), store.unreadable()
    body = render(
        "backup/backup.html",
        form=app.form,
        characters=len(store.characters()),
        fights=len(store.fights()),
        used=_in_bytes(used),
        quota=_in_bytes(SMALLEST_QUOTA),
        share=used / SMALLEST_QUOTA,
        reading=reading(app),
        persists=memory["persists"],
        unreadable=unreadable,
        most_shown=_UNREADABLE_SHOWN,
        fight_prefix=FIGHTS,
    )
    export = ("Export everything", "screens.backup.export_all", "primary")
    return Page(
        "Backup", body, macro("ui/controls.html", "button", *export) if records else NOTHING
    )


@action
def export_all(app: App) -> None:
    _download(
        app, exports.everything(app.store), "It holds your secret picks, so keep it to yourself."
    )


@action
def export_character(app: App, id: str) -> None:
    _download(app, exports.character(app.store, id))


@action
def export_fight(app: App, id: str) -> None:
    _download(app, exports.fight(app.store, id), "Secret picks are left out.")


@action
def export_raw(app: App, key: str) -> None:
    _download(app, exports.raw_record(app.store, key))


@action
def delete_raw(app: App, key: str) -> None:
    app.store.delete(key)
    app.tell("The record is deleted.", "Undo", "fields.undelete")


def _download(app: App, export: Export, remark: str = "") -> None:
    app.host.download(export.name, export.text, "application/json")
    app.tell(f"Exported {export.name}. {remark}".strip())


def _persists(app: App, granted: bool) -> None:
    app.form_of(_ROUTE).memory["persists"] = granted
    if app.route == _ROUTE:
        app.draw()


def _in_bytes(characters: int) -> str:
    kilobytes = -(-2 * characters // 1024)
    return f"{kilobytes} KB" if kilobytes < 1000 else f"{round(kilobytes / 1024, 1):g} MB"
