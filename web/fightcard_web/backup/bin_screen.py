"""`#/bin`: what has been deleted, and the way back."""

from datetime import timedelta

from fightcard.core import registry
from fightcard.core.facts import isolated
from fightcard_web.saved.returning import Return
from fightcard_web.sharing.arrival import taken
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import count, render
from fightcard_web.shell.routing import action
from fightcard_web.ui.searching import search

_ROUTE = "#/bin"
_ASKING = "emptying"
_RETURNING = "returning"
_UNITS = {"day": timedelta(days=1), "hour": timedelta(hours=1), "minute": timedelta(minutes=1)}


def show(app: App) -> Page:
    contents, now = app.repository.bin.contents(), app.repository.clock()
    asked = (it.key for it in contents if it.key == app.form.text(_RETURNING))
    body = render(
        "backup/bin.html",
        form=app.form,
        returning=next((Return(app.repository, key) for key in asked), None),
        found=search(app.form, contents, lambda it: it.title),
        total=len(contents),
        is_asking=app.form.flag(_ASKING),
        ago=lambda then: _ago(now - then),
        listings=registry.listings(),
    )
    return Page("Recently deleted", body, parent="#/backup")


@action
def restore(app: App, key: str, title: str) -> None:
    _bring_back(app, key, f"{isolated(title)} is back.")


@action
def undo(app: App) -> None:
    """Undo a deletion, from whichever screen it led to."""
    _bring_back(app, app.repository.bin.last_deleted(), "Restored.")


@action
def answer(app: App, key: str, keeps_both: bool) -> None:
    """Restore a record that clashes with a stored one, or may be somebody else."""
    it = Return(app.repository, key)
    if keeps_both:
        it.keep_both()
    else:
        it.carry_out(taken(app.form, key, it.clashes))
    app.forget_form()
    app.tell_saved("Restored.")


def _bring_back(app: App, key: str, told: str) -> None:
    if (it := Return(app.repository, key)).needs_answers:
        if app.route != _ROUTE:
            app.go(_ROUTE)
        app.form.values[_RETURNING] = key
        app.after_draw(lambda: app.host.bring_into_view(_RETURNING))
    else:
        it.carry_out()
        app.tell_saved(told)


@action
def ask_to_empty(app: App, asking: bool = True) -> None:
    app.form.values[_ASKING] = str(int(asking))
    app.after_draw(lambda: app.host.bring_into_view(_ASKING))


@action
def empty(app: App) -> None:
    app.repository.bin.empty()
    app.forget_form()


def _ago(age: timedelta) -> str:
    whole = (count(age // length, unit) for unit, length in _UNITS.items() if age >= length)
    return next((f"{time} ago" for time in whole), "just now")
