"""One character's sheet, to read, print or act on."""

from fightcard.core import registry
from fightcard.core.facts import isolated
from fightcard.core.models import MAX_NAME
from fightcard_web.saved.outcomes import results
from fightcard_web.seam.editions import newer_version, sheet_under
from fightcard_web.seam.manifest import builder_of
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action

_COPY = " (copy)"


def show(app: App, character_id: str) -> Page:
    character = app.repository.required_character(character_id)
    edition, authors = character.rules, character.rules.authors()
    body = render(
        "roster/character.html",
        character=character,
        listing=registry.listing(character.system),
        builder=builder_of(character.system, edition),
        edition=edition,
        results=results(app.repository),
        misfits=edition.misfits(character.sheet),
        newer=newer_version(app.repository, character.system, edition),
        authors=authors,
        authors_misfits=()
        if edition.is_authors
        else authors.misfits(sheet_under(character, authors)),
    )
    route = f"#/build/{character.system}/{character.id}"
    bar = macro("ui/controls.html", "link_button", "Edit", route, "primary")
    return Page("Character", body, bar, parent="#/roster", system=character.system)


@action
def duplicate(app: App) -> None:
    original = app.repository.required_character(app.route_args[0])
    name = original.sheet.name[: MAX_NAME - len(_COPY)].rstrip() + _COPY
    sheet = original.sheet.model_copy(update={"name": name})
    copy = app.repository.save_character(
        original.system, sheet, edition=original.edition, details=original.details
    )
    app.go(f"#/character/{copy.id}", replace=True)
    app.tell(f"This is the copy. {isolated(original.sheet.name)} is unchanged.")


@action
def delete(app: App) -> None:
    character = app.repository.required_character(app.route_args[0])
    app.repository.delete_character(character.id)
    app.step_back("#/roster")
    app.tell_deleted(f"{isolated(character.sheet.name)} is deleted.")
