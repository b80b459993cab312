"""Fight set-up: fighters, their parts, and the switches."""

from fightcard import registry
from fightcard.by_post import PostTable
from fightcard.errors import Refusal
from fightcard.fight import Fight
from fightcard.header import Header
from fightcard.private import Private
from fightcard.switches import Setting, switches
from fightcard_web.app import App
from fightcard_web.builder import builder_of
from fightcard_web.extras import extras
from fightcard_web.line_up import LineUp
from fightcard_web.page import Page
from fightcard_web.rendering import macro, render
from fightcard_web.routing import action
from fightcard_web.screens.character import stored_character
from fightcard_web.searching import search
from fightcard_web.tracker.moves import begin
from fightcard_web.tracker.view import View


def show(app: App, system_id: str = "") -> Page:
    if not system_id:
        body = render("screens/systems.html", listings=registry.LISTINGS, route="#/new")
        return Page("Which game?", body)
    line_up = LineUp(app, system_id)
    line_up.form.memory.pop("expecting", None)
    roster = [character for character in app.store.characters() if character.system == system_id]
    rulings, all_switches = _rulings(line_up), switches(line_up.system.rulings)
    body = render(
        "screens/new.html",
        form=line_up.form,
        line_up=line_up,
        sheets=line_up.sheets(),
        listing=registry.listing(system_id),
        builder=builder_of(system_id),
        found=search(line_up.form, roster, lambda character: character.sheet.name),
        switches=[switch for switch in all_switches if len(switch.settings) > 1],
        changed=sum(rulings[switch.key] != switch.default for switch in all_switches),
        extras=extras(),
        warnings=_warnings(line_up),
    )
    bar = macro("ui/controls.html", "button", "Fight!", "screens.new.start", "primary")
    return Page("Set up a fight", body, bar, parent="#/new", system=system_id)


def _rulings(line_up: LineUp) -> dict[str, Setting]:
    rulings = {}
    for switch in switches(line_up.system.rulings):
        chosen = line_up.form.text(f"switch.{switch.key}", switch.default)
        rulings[switch.key] = next(value for value, _ in switch.settings if str(value) == chosen)
    return rulings


def _table(line_up: LineUp) -> PostTable:
    builder, sheets = builder_of(line_up.system.id), line_up.sheets()
    keys = [key for key in sheets for _ in range(line_up.copies(key))]
    fighters = [builder.in_role(line_up.form, key, sheets) for key in keys]
    origins = {seat: line_up.character_id(key) for seat, key in enumerate(keys)}
    private = Private(characters={seat: origin for seat, origin in origins.items() if origin})
    table = PostTable(Fight(Header.new(line_up.system.id, fighters, _rulings(line_up))), private)
    for extra in extras():
        extra.before_start(table, line_up.form, keys)
    return table


def _warnings(line_up: LineUp) -> tuple[str, ...]:
    if len(line_up.sheets()) < line_up.system.fighters[0]:
        return ()
    try:
        return _table(line_up).fight.rules.warnings()
    except Refusal as refusal:
        return (str(refusal),)


def _line_up(app: App) -> LineUp:
    return LineUp(app, app.route_args[0])


@action
def add_character(app: App, character_id: str) -> None:
    _line_up(app).add(character_id)


@action
def with_character(app: App, character_id: str) -> None:
    """From a character's page: set up a fight with them in it."""
    system_id = stored_character(app, character_id).system
    app.go(f"#/new/{system_id}")
    app.forget_form()
    add_character(app, character_id)


@action
def add_preset(app: App, place: int) -> None:
    line_up = _line_up(app)
    line_up.add(preset=line_up.system.presets[place])


@action
def add_shortcut(app: App, label: str) -> None:
    line_up = _line_up(app)
    for preset, copies in builder_of(line_up.system.id).shortcuts()[label]:
        line_up.add(preset=preset, copies=copies)


@action
def remove(app: App, key: str) -> None:
    _line_up(app).remove(key)


@action
def build(app: App) -> None:
    line_up = _line_up(app)
    line_up.expect_newcomer()
    app.go(f"#/build/{line_up.system.id}")


@action
def start(app: App) -> None:
    table = _table(_line_up(app))
    view = View(app, app.store.add_table(table), table)
    app.forget_form()
    begin(view)
