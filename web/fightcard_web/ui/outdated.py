"""An edit of a record that has since been saved elsewhere. It replaces nothing unseen."""

from functools import partial

from fightcard.errors import Refusal
from fightcard.formats.records import Record
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot

_LAST_SEEN = Slot[Record | None]()


def watch(app: App, stored: Record | None) -> None:
    """Note the record as an editor is drawn. If it has changed, the warning comes into view."""
    if app.form.memory.ensure(_LAST_SEEN, lambda: stored) != stored:
        app.form.memory[_LAST_SEEN] = stored
        app.after_draw(partial(app.host.bring_into_view, "outdated"))


def require_seen(app: App, stored: Record) -> None:
    if stored != app.form.memory[_LAST_SEEN]:
        raise Refusal(f"Not saved: this {stored.kind} has just been changed elsewhere.")
