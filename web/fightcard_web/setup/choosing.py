"""The actions of a line-up's screen."""

from fightcard_web.seam.editions import edition_by_key
from fightcard_web.seam.manifest import builder_of
from fightcard_web.setup.fighters import building
from fightcard_web.setup.line_up_form import LineUpForm
from fightcard_web.shell.app import App
from fightcard_web.shell.routing import action


@action
def add_shortcut(app: App, place: int) -> None:
    line_up = LineUpForm.shown(app)
    shortcuts = builder_of(line_up.system.id, line_up.edition).shortcuts()
    for preset, copies in list(shortcuts.values())[place]:
        line_up.add(preset=preset, copies=copies)


@action
def start_from_last(app: App) -> None:
    line_up = LineUpForm.shown(app)
    line_up.copy_from(line_up.last)


@action
def remove(app: App, key: str) -> None:
    LineUpForm.shown(app).remove(key)


@action
def adjust(app: App, key: str) -> None:
    line_up = LineUpForm.shown(app)
    line_up.expect_in_place_of(key)
    building.adjust(app, line_up.system.id, line_up.sheets()[key], line_up.edition)


@action
def use_edition(app: App, key: str) -> None:
    line_up = LineUpForm.shown(app)
    if key:
        line_up.use(edition_by_key(app.repository, line_up.system.id, key).edition)


@action
def use_own_edition(app: App, key: str) -> None:
    """Play under the rules that one of the fighters was built for."""
    line_up = LineUpForm.shown(app)
    line_up.use(line_up.built_for(key))
