"""Fight set-up: fighters, their parts, and the switches."""

from fightcard import registry
from fightcard.by_post import PostTable
from fightcard.fight import Fight
from fightcard.private import Private
from fightcard_web.app import App
from fightcard_web.extras import extras
from fightcard_web.line_up import LineUp
from fightcard_web.page import Page
from fightcard_web.rendering import macro, render
from fightcard_web.routing import action
from fightcard_web.screens.character import stored_character
from fightcard_web.tracker.moves import begin
from fightcard_web.tracker.view import View


def show(app: App, system_id: str = "") -> Page:
    if not system_id:
        body = render("screens/systems.html", listings=registry.LISTINGS, route="#/new")
        return Page("Which game?", body)
    body = LineUp(app, system_id).draw("In this fight", extras())
    bar = macro("ui/controls.html", "button", "Fight!", "screens.new.start", "primary")
    return Page("Set up a fight", body, bar, parent="#/new", system=system_id, wide=True)


@action
def with_character(app: App, character_id: str) -> None:
    """From a character's page: set up a fight with them in it."""
    system_id = stored_character(app, character_id).system
    app.go(f"#/new/{system_id}")
    app.forget_form()
    LineUp.shown(app).add(character_id)


@action
def start(app: App) -> None:
    line_up = LineUp.shown(app)
    keys = line_up.keys()
    origins = {seat: line_up.character_id(key) for seat, key in enumerate(keys)}
    private = Private(characters={seat: origin for seat, origin in origins.items() if origin})
    table = PostTable(Fight(line_up.header()), private)
    for extra in extras():
        extra.before_start(table, line_up.form, keys)
    view = View(app, app.store.add_table(table), table)
    app.forget_form()
    begin(view)
