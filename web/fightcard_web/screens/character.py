"""One character's sheet, to read, print or act on."""

from fightcard import registry
from fightcard.errors import Refusal
from fightcard.models import MAX_NAME
from fightcard.records import CharacterRecord
from fightcard_web.app import App
from fightcard_web.builder import builder_of
from fightcard_web.page import Page
from fightcard_web.rendering import macro, render
from fightcard_web.routing import action

_COPY = " (copy)"


def stored_character(app: App, character_id: str) -> CharacterRecord:
    character = app.store.character(character_id)
    if character is None:
        raise Refusal("That character is not on this device.")
    return character


def show(app: App, character_id: str) -> Page:
    character = stored_character(app, character_id)
    body = render(
        "screens/character.html",
        character=character,
        listing=registry.listing(character.system),
        builder=builder_of(character.system),
    )
    route = f"#/build/{character.system}/{character.id}"
    bar = macro("ui/controls.html", "link_button", "Edit", route, "primary")
    return Page("Character", body, bar, parent="#/roster", system=character.system)


@action
def duplicate(app: App) -> None:
    original = stored_character(app, app.route_args[0])
    name = original.sheet.name[: MAX_NAME - len(_COPY)].rstrip() + _COPY
    copy = app.store.save_character(
        original.system, original.sheet.model_copy(update={"name": name})
    )
    app.go(f"#/character/{copy.id}", replace=True)
    app.tell(f"This is the copy. {original.sheet.name} is unchanged.")


@action
def delete(app: App) -> None:
    character = stored_character(app, app.route_args[0])
    app.store.delete_character(character.id)
    app.back("#/roster")
    app.tell(f"{character.sheet.name} is deleted.", "Undo", "fields.undelete")
