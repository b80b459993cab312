"""The preview of one character who has arrived, by link or in a file, and its buttons."""

from collections.abc import Sequence

from markupsafe import Markup

from fightcard.core import registry
from fightcard.core.facts import isolated
from fightcard.formats.records import CharacterRecord
from fightcard.formats.records.changes import Change
from fightcard_web.saved.arrivals import Arrival, Arrivals, Standing
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

_TEMPLATE = "sharing/arrival.html"
_COPY = Slot[CharacterRecord]()


def arrival_of(app: App, copy: CharacterRecord) -> Arrival:
    arrivals = Arrivals(app.repository)
    return arrivals.of(copy) if copy.id else arrivals.of_sheet(copy)


def arrival_page(app: App, copy: CharacterRecord, card: Markup) -> Page:
    """`card` is the copy's sheet, as its system draws it."""
    app.form.memory[_COPY] = copy
    arrival = arrival_of(app, copy)
    body = macro(_TEMPLATE, "body", app.form, arrival, registry.listing(copy.system), card)
    bar = macro(_TEMPLATE, "bar", arrival)
    return Page("A character arrives", body, bar, system=copy.system, passing=True)


def taken(form: Form, id: str, clashes: Sequence[Change]) -> list[str]:
    """The keys of the clashes at which the arriving value has been chosen."""
    return [it.key for it in clashes if form.text(f"clash.{id}.{it.key}") == "theirs"]


@action
def update(app: App) -> None:
    arrival = arrival_of(app, app.form.memory[_COPY])
    stored = arrival.stored
    keys = taken(app.form, stored.id, arrival.clashes) if stored else []
    character = arrival.update(app.repository, keys)
    _open(app, character, "is up to date" if stored else "is in your roster")


@action
def add(app: App) -> None:
    arrival = arrival_of(app, app.form.memory[_COPY])
    if arrival.stored and arrival.standing is Standing.SAME:
        _open(app, arrival.stored, "is already in your roster")
    else:
        _open(app, arrival.add(app.repository), "is in your roster")


@action
def keep_mine(app: App) -> None:
    if stored := arrival_of(app, app.form.memory[_COPY]).stored:
        _open(app, stored, "is unchanged")


def _open(app: App, character: CharacterRecord, news: str) -> None:
    app.forget_form()
    app.go(f"#/character/{character.id}", replace=True)
    app.tell_saved(f"{isolated(character.name)} {news}.")
