"""The builder: `#/build/SYSTEM` for a new character, with an id after it to edit one."""

import json
from dataclasses import replace
from functools import partial

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.facts import isolated
from fightcard.core.models import Sheet, checked
from fightcard.core.wear import wear_on, with_wear
from fightcard.errors import Refusal
from fightcard.formats.json_text import compact
from fightcard.formats.records import CharacterRecord, Details
from fightcard_web.roster.details import required_details, suggested_tags
from fightcard_web.seam.editions import edition_by_key
from fightcard_web.setup.fighters.building import CharacterForm
from fightcard_web.setup.fighters.edition_choice import edition_options
from fightcard_web.setup.fighters.picker import welcome
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import DraftSlot
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action, split
from fightcard_web.ui import outdated

_ORIGINAL = DraftSlot("original", str, incidental=True)
"""The contents of the stored character when this edit began."""


def show(app: App, system_id: str = "", character_id: str = "") -> Page:
    if not system_id:
        body = render("ui/systems.html", listings=registry.listings(), route="#/build")
        return Page("Build for which game?", body, parent="#/roster", passing=True)
    form, character = app.form, CharacterForm(app.form, system_id)
    stored = app.repository.required_character(character_id) if character_id else None
    if stored and stored.system != system_id:
        raise Refusal(f"{isolated(stored.sheet.name)} belongs to another system.")
    if not character.resume() or (
        stored and not form.is_edited and _as_begun(app, stored) != stored
    ):
        if stored:
            character.start(stored.sheet, stored.rules, stored.details)
        else:
            character.start(None, registry.system(system_id).edition.authors())
        form.memory[_ORIGINAL] = _contents(stored)
    outdated.watch(app, stored)

    builder, details = character.builder, character.details
    edition, is_copy = builder.edition, split(app.route)[0] == "adjust"
    sheet = character.so_far()
    body = render(
        "roster/build.html",
        form=form,
        listing=registry.listing(system_id),
        is_new=not (stored or is_copy),
        is_copy=is_copy,
        details=details,
        suggested_tags=suggested_tags(app, details),
        presets=registry.system(system_id).presets,
        outdated=_is_outdated(app, stored),
        edition=edition,
        editions=edition_options(app.repository, system_id, edition),
        misfits=edition.misfits(sheet) if sheet else (),
        powers=character.powers(app, sheet),
        fields=builder.fields(character.draft, sheet),
    )
    bar = macro("ui/controls.html", "button", "Save", "roster.build.save", "primary")
    title = "Edit character" if stored else "Adjust a copy" if is_copy else "New character"
    return Page(title, body, bar, parent="#/roster", system=system_id)


def _contents(stored: CharacterRecord | None) -> str:
    if stored is None:
        return ""
    rules = {"edition": stored.edition.written()} if stored.edition else {}
    content = {"sheet": stored.sheet.model_dump(mode="json")} | rules
    return compact([content, stored.details.model_dump()])


def _as_begun(app: App, stored: CharacterRecord) -> CharacterRecord:
    """The character as they were stored when this edit began."""
    original, system = app.form.memory.get(_ORIGINAL), registry.system(stored.system)
    if not original or original == _contents(stored):
        return stored
    content, details = json.loads(original)
    return replace(
        stored,
        sheet=checked(system.sheet, content["sheet"]),
        edition=checked(system.edition, content["edition"]) if "edition" in content else None,
        details=checked(Details, details),
    )


def _is_outdated(app: App, stored: CharacterRecord | None) -> bool:
    """Whether more than their wounds was saved elsewhere after this draft was begun."""
    if stored is None or (begun := _as_begun(app, stored)) is stored:
        return False
    return begun.traits != stored.traits


def _with_new_wounds(app: App, sheet: Sheet, edition: Edition, stored: CharacterRecord) -> Sheet:
    """The sheet with any fight or rest since the edit began, unless its wounds were edited."""
    begun, now = (it.named_as(sheet, edition).wear for it in (_as_begun(app, stored), stored))
    return with_wear(sheet, now) if wear_on(sheet) == begun != now else sheet


def _shown(app: App) -> CharacterForm:
    return CharacterForm(app.form, app.route_args[0])


@action
def start_from(app: App, preset: int) -> None:
    """Fill the form from an example. A name stays, unless an earlier example gave it."""
    character = _shown(app)
    presets, name = registry.system(character.system_id).presets, app.form.text("name")
    if name.strip() in ("", *(it.name for it in presets)):
        name = presets[preset].name
    character.fill(character.edition.adapted(presets[preset]), character.edition, name)


@action
def start_blank(app: App) -> None:
    character = _shown(app)
    character.start_blank(character.edition)


@action
def use_edition(app: App, key: str) -> None:
    if not key:
        return
    character = _shown(app)
    character.change_rules(edition_by_key(app.repository, character.system_id, key).edition)
    app.form.values["fold.edition"] = "1"
    app.after_draw(partial(app.host.bring_into_view, "misfits"))


@action
def save(app: App, as_new: bool = False) -> None:
    character = _shown(app)
    edited = None if as_new else next(iter(app.route_args[1:]), None)
    sheet = character.required_sheet(app.form.text("name"))
    if edited:
        stored = app.repository.required_character(edited)
        outdated.require_seen(app, stored)
        sheet = _with_new_wounds(app, sheet, character.edition, stored)
    record = app.repository.save_character(
        character.system_id,
        sheet,
        edited,
        edition=character.edition,
        details=required_details(character.details),
    )
    app.forget_form()
    if not edited:
        welcome(app, record)
    app.step_back("#/roster", finished=True)
    app.tell_saved(f"{isolated(sheet.name)} is saved.")
