"""`#/new-tournament/SYSTEM`: a name, a format, the entrants and the rules."""

from functools import cache

from fightcard.core import registry
from fightcard.core.models import Sheet, checked
from fightcard.core.wear import WornSheet
from fightcard.errors import Refusal
from fightcard.fight.header import Header
from fightcard.fight.namesakes import numbered
from fightcard_web.seam.editions import shelved
from fightcard_web.setup.edition_choice import (
    chosen_edition,
    edition_options,
    edition_values,
    rules_route,
)
from fightcard_web.setup.line_up import choosable_switches, chosen_rulings
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action
from fightcard_web.tournament.record import FORMATS, Tournament
from fightcard_web.ui.searching import search

_ENTRANTS = "entrants"
_READY_MADE = "example-"


def show(app: App, system_id: str = "") -> Page:
    if not system_id:
        listings = {id: it for id, it in registry.listings().items() if _has_duels(id)}
        body = render("ui/systems.html", listings=listings, route="#/new-tournament")
        return Page("Which game?", body, parent="#/tournaments", passing=True)
    if not _has_duels(system_id):
        raise Refusal("This game has no duels between equals, so it has no tournaments.")
    candidates = _candidates(app, system_id)
    edition = chosen_edition(app.form, system_id)
    body = render(
        "tournament/creating.html",
        form=app.form,
        listing=registry.listing(system_id),
        formats=list(FORMATS.items()),
        found=search(app.form, list(candidates.items()), lambda it: it[1].name),
        entered=_entered(app, candidates),
        ready_made=_READY_MADE,
        edition=edition,
        editions=edition_options(app.repository, system_id, edition),
        rules_route=rules_route(app.repository, system_id, edition),
        switches=choosable_switches(registry.system(system_id).rulings),
    )
    button = ("Draw the bouts", "tournament.creating.create", "primary")
    bar = macro("ui/controls.html", "button", *button)
    return Page("New tournament", body, bar, parent="#/tournaments", system=system_id)


@cache
def _has_duels(system_id: str) -> bool:
    """Whether a character can fight their like."""
    sheet = registry.system(system_id).example[0]
    try:
        Header.new(system_id, [sheet, sheet]).rules()
    except Refusal:
        return False
    return True


def _candidates(app: App, system_id: str) -> dict[str, Sheet]:
    """The roster by id, rested and without the dead, and then the ready-made characters."""
    edition, presets = chosen_edition(app.form, system_id), registry.system(system_id).presets
    roster = {
        it.id: sheet
        for it in app.repository.characters()
        if it.system == system_id and (sheet := _rested(it.sheet))
    }
    return roster | {f"{_READY_MADE}{n}": edition.adapted(it) for n, it in enumerate(presets)}


def _rested(sheet: Sheet) -> Sheet | None:
    if not isinstance(sheet, WornSheet):
        return sheet
    rested = sheet.rested()
    return None if rested.why_unfit() else rested


def _entered(app: App, candidates: dict[str, Sheet]) -> list[str]:
    """In the order of tapping, which is the seeding. A character deleted meanwhile drops out."""
    return [key for key in app.form.text(_ENTRANTS).split() if key in candidates]


@action
def toggle(app: App, key: str) -> None:
    keys = app.form.text(_ENTRANTS).split()
    keys = [it for it in keys if it != key] if key in keys else [*keys, key]
    app.form.values[_ENTRANTS] = " ".join(keys)


@action
def use_edition(app: App, key: str) -> None:
    if key:
        app.form.values |= edition_values(shelved(app.repository, app.route_args[0], key).edition)


@action
def create(app: App) -> None:
    form, system = app.form, registry.system(app.route_args[0])
    candidates = _candidates(app, system.id)
    keys = _entered(app, candidates)
    entrants = [
        {
            "sheet": sheet.model_dump(mode="json"),
            "character": None if key.startswith(_READY_MADE) else key,
        }
        for key, sheet in zip(keys, numbered([candidates[key] for key in keys]), strict=True)
    ]
    fields = {
        "name": form.text("name").strip() or f"{registry.listing(system.id).title} tournament",
        "system": system.id,
        "format": form.text("format", "knock-out"),
        "entrants": entrants,
        "edition": chosen_edition(form, system.id).written(),
        "rulings": chosen_rulings(form, "switch", system.rulings()),
    }
    record = app.repository.documents.save(checked(Tournament, fields))
    app.forget_form()
    app.go(f"#/tournament/{record.id}", replace=True)
