"""`#/history/ID`: what has lately changed in a character, and the way back."""

from fightcard.core.facts import isolated
from fightcard.errors import Refusal
from fightcard.formats.records.characters.history import MOST_OF_EACH
from fightcard.formats.records.characters.states import before_entry, steps
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import render
from fightcard_web.shell.routing import action


def show(app: App, character_id: str) -> Page:
    character = app.repository.required_character(character_id)
    body = render(
        "roster/history.html", character=character, steps=list(steps(character)), most=MOST_OF_EACH
    )
    return Page("History", body, parent=f"#/character/{character.id}", system=character.system)


@action
def go_back(app: App, step: str) -> None:
    character = app.repository.required_character(app.route_args[0])
    entry = next((it.entry for it in steps(character) if it.key == step), None)
    if entry is None:
        raise Refusal("That change is no longer in the history.")
    app.repository.change_character(before_entry(character, entry), "return")
    app.back(f"#/character/{character.id}")
    app.tell_saved(f"{isolated(character.name)} is as before that change. History can undo this.")
