"""The builder: `#/build/SYSTEM` for a new character, with an id after it to edit one."""

from functools import partial

from pydantic import ValidationError

from fightcard.core import registry
from fightcard.core.models import Sheet, refusals
from fightcard.errors import Refusal
from fightcard.formats.records import CharacterRecord
from fightcard_web.seam.manifest import builder_of
from fightcard_web.setup.line_up import LineUp
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action

_ORIGINAL = Slot[CharacterRecord | None]()
_ORIGINAL_VALUES = Slot[dict[str, str]]()
_LAST_SEEN = Slot[CharacterRecord | None]()


def show(app: App, system_id: str = "", character_id: str = "") -> Page:
    if not system_id:
        body = render("ui/systems.html", listings=registry.listings(), route="#/build")
        return Page("Build for which game?", body, parent="#/roster")
    form, builder = app.form, builder_of(system_id)
    stored = app.repository.required_character(character_id) if character_id else None
    if stored and stored.system != system_id:
        raise Refusal(f"{stored.sheet.name} belongs to another system.")
    if _ORIGINAL not in form.memory or (_is_outdated(form, stored) and not _is_edited(form)):
        _start_draft(form, system_id, stored)
    if form.memory.ensure(_LAST_SEEN, lambda: stored) != stored:
        form.memory[_LAST_SEEN] = stored
        app.after_draw(partial(app.host.bring_into_view, "outdated"))

    # A name that is still to be typed is no mistake yet, and must not hold up the preview.
    sheet, problems = _check(form, system_id, form.text("name").strip() or "Unnamed")
    form.problems = problems | form.problems
    body = render(
        "roster/build.html",
        form=form,
        listing=registry.listing(system_id),
        presets=() if stored else registry.system(system_id).presets,
        outdated=_is_outdated(form, stored),
        fields=builder.fields(form, sheet),
    )
    bar = macro("ui/controls.html", "button", "Save", "roster.build.save", "primary")
    title = "Edit character" if stored else "New character"
    return Page(title, body, bar, parent="#/roster", system=system_id)


def _start_draft(form: Form, system_id: str, stored: CharacterRecord | None) -> None:
    _fill(form, system_id, stored.sheet if stored else None)
    form.memory[_ORIGINAL], form.memory[_ORIGINAL_VALUES] = stored, dict(form.values)


def _is_outdated(form: Form, stored: CharacterRecord | None) -> bool:
    """Whether the character was saved elsewhere after this draft was begun."""
    original = form.memory[_ORIGINAL]
    return bool(stored and original and stored.sheet != original.sheet)


def _is_edited(form: Form) -> bool:
    typed = {name: value for name, value in form.values.items() if not name.startswith("fold.")}
    return bool(typed != form.memory[_ORIGINAL_VALUES])


def _fill(form: Form, system_id: str, sheet: Sheet | None) -> None:
    form.values = builder_of(system_id).values(sheet) | {"name": sheet.name if sheet else ""}


def _check(form: Form, system_id: str, name: str) -> tuple[Sheet | None, dict[str, str]]:
    builder = builder_of(system_id)
    try:
        data = builder.data(form) | {"name": name}
        return registry.system(system_id).sheet.model_validate(data), {}
    except Refusal as refusal:
        return None, {refusal.field: str(refusal)}
    except ValidationError as error:
        return None, {builder.field_of(form, fault.field): str(fault) for fault in refusals(error)}


@action
def start_from(app: App, preset: int) -> None:
    system_id = app.route_args[0]
    _fill(app.form, system_id, registry.system(system_id).presets[preset])


@action
def save(app: App, as_new: bool = False) -> None:
    system_id, *edited = app.route_args[:1] if as_new else app.route_args
    if edited and app.repository.required_character(*edited) != app.form.memory[_LAST_SEEN]:
        raise Refusal("Not saved: this character has just been changed in another tab.")
    sheet, problems = _check(app.form, system_id, app.form.text("name"))
    if sheet is None:
        field, message = next(iter(problems.items()))
        raise Refusal(message, field)
    character = app.repository.save_character(system_id, sheet, *edited)
    app.forget_form()
    LineUp(app, system_id).welcome(character.id)
    app.back("#/roster")
    app.tell(f"{sheet.name} is saved.")
