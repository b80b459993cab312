"""The roster."""

from fightcard.registry import LISTINGS
from fightcard_web.app import App
from fightcard_web.builder import builder_of
from fightcard_web.page import Page
from fightcard_web.rendering import macro, render
from fightcard_web.searching import search


def show(app: App) -> Page:
    found = search(
        app.form,
        app.store.characters(),
        lambda character: f"{character.sheet.name} {LISTINGS[character.system].title}",
    )
    body = render("screens/roster.html", found=found, listings=LISTINGS, builder_of=builder_of)
    bar = macro("ui/controls.html", "link_button", "Build a character", "#/build", "primary")
    return Page("Roster", body, bar)
