"""The actions of a line-up's screen."""

from fightcard_web.seam.editions import shelved
from fightcard_web.seam.manifest import builder_of
from fightcard_web.setup import building
from fightcard_web.setup.line_up import LineUp
from fightcard_web.shell.app import App
from fightcard_web.shell.routing import action


@action
def add_character(app: App, character_id: str) -> None:
    LineUp.shown(app).add(character_id)


@action
def add_preset(app: App, place: int) -> None:
    line_up = LineUp.shown(app)
    line_up.add(preset=line_up.system.presets[place])


@action
def add_shortcut(app: App, place: int) -> None:
    line_up = LineUp.shown(app)
    shortcuts = builder_of(line_up.system.id, line_up.edition).shortcuts()
    for preset, copies in list(shortcuts.values())[place]:
        line_up.add(preset=preset, copies=copies)


@action
def start_from_last(app: App) -> None:
    line_up = LineUp.shown(app)
    line_up.copy_from(line_up.last)


@action
def remove(app: App, key: str) -> None:
    LineUp.shown(app).remove(key)


@action
def build(app: App) -> None:
    line_up = LineUp.shown(app)
    building.build_under(app, line_up.system.id, line_up.edition)


@action
def adjust(app: App, key: str) -> None:
    line_up = LineUp.shown(app)
    line_up.expect_in_place_of(key)
    building.adjust(app, line_up.system.id, line_up.sheets()[key], line_up.edition)


@action
def use_edition(app: App, key: str) -> None:
    line_up = LineUp.shown(app)
    if key:
        line_up.use(shelved(app.repository, line_up.system.id, key).edition)


@action
def use_own_edition(app: App, key: str) -> None:
    """Play under the rules that one of the fighters was built for."""
    line_up = LineUp.shown(app)
    line_up.use(line_up.built_for(key))
