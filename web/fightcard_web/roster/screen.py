"""The roster."""

from fightcard.core import registry
from fightcard_web.seam.manifest import builder_of
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.ui.searching import search


def show(app: App) -> Page:
    found = search(
        app.form,
        app.repository.characters(),
        lambda character: f"{character.sheet.name} {registry.listings()[character.system].title}",
    )
    body = render(
        "roster/screen.html",
        found=found,
        listings=registry.listings(),
        builder_of=builder_of,
        binned=app.repository.bin.count(),
    )
    bar = macro("ui/controls.html", "link_button", "Build a character", "#/build", "primary")
    return Page("Roster", body, bar)
