"""Play: `#/new` asks who is playing and which game, and `#/new/SYSTEM` sets the fight up."""

from fightcard.core import registry
from fightcard.fight.header import Header
from fightcard_web.setup.fighters.picker import Picker
from fightcard_web.setup.line_up import LineUp
from fightcard_web.setup.line_up_form import LineUpForm
from fightcard_web.setup.players import LABELS, Seating, chosen_players
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

_TEMPLATE = "setup/players.html"


def show(app: App, system_id: str = "") -> Page:
    players = chosen_players(app)
    if not system_id:
        return Page(
            "Play", macro(_TEMPLATE, "play", LABELS, players, registry.listings()), passing=True
        )
    chosen = LineUpForm(app, system_id)
    seating = Seating(app, chosen, players)
    controls = {key: macro(_TEMPLATE, "controls", seating, key) for key in chosen.sheets()}
    folds = macro(_TEMPLATE, "folds", seating, LABELS)
    body = macro(_TEMPLATE, "advice", players) + chosen.draw("In this fight", controls, folds)
    bar = macro(_TEMPLATE, "bar", players, len(controls))
    return Page("Set up a fight", body, bar, parent="#/new", system=system_id, wide=True)


def picker(app: App, system_id: str = "") -> Picker:
    return LineUpForm(app, system_id).picker


@action
def with_character(app: App, character_id: str) -> None:
    """Set up a fight with this character in it, under the character's rules."""
    character = app.repository.required_character(character_id)
    app.go(f"#/new/{character.system}")
    app.forget_form()
    line_up = LineUpForm.shown(app)
    line_up.add(character_id)
    if character.edition:
        line_up.use(character.edition)


@action
def try_example(app: App, system_id: str) -> None:
    """Skip set-up, which keeps whatever was left in it."""
    chosen = LineUpForm(app, system_id, "example")
    chosen.load(LineUp.of_strangers(Header.new(system_id, chosen.system.example)))
    Seating(app, chosen, chosen_players(app)).start()


@action
def start(app: App) -> None:
    chosen = LineUpForm.shown(app)
    Seating(app, chosen, chosen_players(app)).start()
    chosen.last.copy_from(chosen)
    app.drafts.forget(chosen.route)
