"""`#/new-tournament/SYSTEM`: a name, a format, the entrants and the rules."""

from dataclasses import replace
from functools import cache, cached_property
from random import SystemRandom

from fightcard.core import registry
from fightcard.core.models import Sheet, checked
from fightcard.core.wear import WornSheet
from fightcard.errors import Refusal
from fightcard.fight.header import Header
from fightcard.fight.namesakes import numbered
from fightcard_web.saved.models.tournament import FORMATS, Tournament
from fightcard_web.seam.editions import edition_by_key
from fightcard_web.setup.fighters.edition_choice import (
    chosen_edition,
    edition_options,
    edition_values,
    rules_route,
)
from fightcard_web.setup.fighters.picker import Candidate, Picker
from fightcard_web.setup.switches import SWITCHES, choosable
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action
from fightcard_web.ui.drafting.field import Field
from fightcard_web.ui.drafting.opening import draft_in
from fightcard_web.ui.drafting.shapes import Group
from fightcard_web.ui.drafting.walker import shape_of

_ENTRANTS = "entrants"


def show(app: App, system_id: str = "") -> Page:
    if not system_id:
        listings = {id: it for id, it in registry.listings().items() if _has_duels(id)}
        body = render("ui/systems.html", listings=listings, route="#/new-tournament")
        return Page("Which game?", body, parent="#/tournaments", passing=True)
    if not _has_duels(system_id):
        raise Refusal("This game has no duels between equals, so it has no tournaments.")
    edition = chosen_edition(app.form, system_id)
    body = render(
        "tournament/creating.html",
        form=app.form,
        listing=registry.listing(system_id),
        draft=_draft(app, system_id),
        picker=picker(app, system_id),
        edition=edition,
        editions=edition_options(app.repository, system_id, edition),
        rules_route=rules_route(app.repository, system_id, edition),
    )
    button = ("Draw the bouts", "tournament.creating.create", "primary")
    bar = macro("ui/controls.html", "button", *button)
    return Page("New tournament", body, bar, parent="#/tournaments", system=system_id)


def _draft(app: App, system_id: str) -> Field:
    own = shape_of(Tournament).adjusted("format", values=tuple(FORMATS.items())).fields
    fields = {key: own[key] for key in ("name", "format", "has_third_place")}
    switches = Group(fields=choosable(registry.system(system_id).rulings))
    return draft_in(app.form, Group(fields=fields | {SWITCHES: switches}), {"format": "knock-out"})


@cache
def _has_duels(system_id: str) -> bool:
    """Whether a character can fight their like."""
    sheet = registry.system(system_id).example[0]
    try:
        Header.new(system_id, [sheet, sheet]).rules()
    except Refusal:
        return False
    return True


class _Entrants(Picker):
    verb = ""

    @property
    def entered(self) -> list[Candidate]:
        """The entrants in the order of tapping, which is the seeding.

        One deleted meanwhile drops out.
        """
        candidates = {it.key: it for it in self.candidates()}
        return [candidates[key] for key in self._keys if key in candidates]

    def candidates(self) -> list[Candidate]:
        """The candidates, rested and without the dead."""
        rested = ((it, _rested(it.sheet)) for it in super().candidates())
        return [replace(it, sheet=sheet) for it, sheet in rested if sheet]

    def take(self, candidate: Candidate) -> None:
        """Enter a fighter, or withdraw them at a second tap."""
        keys = [it.key for it in self.entered]
        others = [key for key in keys if key != candidate.key]
        self.form.values[_ENTRANTS] = " ".join(others + [candidate.key] * (others == keys))

    def mark(self, candidate: Candidate) -> str:
        seed = self._seeds.get(candidate.key)
        return "" if seed is None else "In" if self.form.flag("at_random") else f"#{seed}"

    @property
    def _keys(self) -> list[str]:
        return self.form.text(_ENTRANTS).split()

    @cached_property
    def _seeds(self) -> dict[str, int]:
        return {it.key: seed for seed, it in enumerate(self.entered, 1)}


def picker(app: App, system_id: str = "") -> _Entrants:
    route = f"#/new-tournament/{system_id}"
    return _Entrants(app, route, system_id, chosen_edition(app.form_of(route), system_id))


def _rested(sheet: Sheet) -> Sheet | None:
    if not isinstance(sheet, WornSheet):
        return sheet
    rested = sheet.rested()
    return None if rested.why_unfit() else rested


@action
def use_edition(app: App, key: str) -> None:
    if key:
        app.form.values |= edition_values(
            edition_by_key(app.repository, app.route_args[0], key).edition
        )


@action
def create(app: App) -> None:
    form, system = app.form, registry.system(app.route_args[0])
    entered, typed = picker(app, system.id).entered, _draft(app, system.id).read()
    has_third_place = typed["format"] == "knock-out" and typed["has_third_place"]
    if has_third_place and len(entered) < 4:
        raise Refusal("A bout for third place needs four entrants or more.", "entrants")
    if form.flag("at_random"):
        SystemRandom().shuffle(entered)
    entrants = [
        {"sheet": sheet.model_dump(mode="json"), "character": it.roster_id or None}
        for it, sheet in zip(entered, numbered([it.sheet for it in entered]), strict=True)
    ]
    fields = {
        "name": typed["name"].strip() or f"{registry.listing(system.id).title} tournament",
        "system": system.id,
        "format": typed["format"],
        "entrants": entrants,
        "has_third_place": has_third_place,
        "edition": chosen_edition(form, system.id).written(),
        "rulings": typed[SWITCHES],
    }
    record = app.repository.documents.save(checked(Tournament, fields))
    app.forget_form()
    app.go(f"#/tournament/{record.id}", replace=True)
