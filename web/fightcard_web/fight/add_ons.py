"""Add-ons: how other features join the fight screen of every system."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module

from markupsafe import Markup

from fightcard.table.by_post import PostTable
from fightcard_web.fight.stage import Stage
from fightcard_web.seam.view import View
from fightcard_web.shell.form import Form
from fightcard_web.shell.page import NOTHING

_MODULES = (
    "fight.title",
    "odds.panel",
    "lab.ways_in",
    "by_post.next_step",
    "campaign.in_a_fight",
    "tournament.results",
    "players.ways_in",
    "odds.bots",
    "backup.persistence",
    "workshop.in_a_fight",
    "first_fight.teaching",
    "fight.picture",
)
"""The earlier goes first, and higher on the screen."""


class AddOn:
    """Subclass it in one of `_MODULES`, and override what the feature needs."""

    def stage(self, view: View, usual: Stage) -> Stage:
        """Replace or adorn what the screen asks for next."""
        return usual

    def role_fields(self, form: Form, key: str) -> Markup:
        """At set-up: controls for one entry of the line-up, named with `key` in front."""
        return NOTHING

    def before_start(self, table: PostTable, form: Form, keys: Sequence[str]) -> None:
        """Act on those controls. `keys` has each seat's entry."""

    def after_move(self, view: View) -> None:
        """Make the moves that follow by themselves. Undo and redo do not come here."""

    def after_undo(self, view: View) -> None:
        """Step further back, if what was undone would only happen again."""

    def before_rematch(self, old: View, new: View) -> None:
        """Carry settings over to a rematch."""

    def tools(self, view: View) -> Markup:
        """A card of folds, joined to the system's own just below the move."""
        return NOTHING

    def links(self, view: View) -> Markup:
        """Tiles for the row of links."""
        return NOTHING

    def panel(self, view: View) -> Markup:
        """A card below the move, or beside it on a wide screen."""
        return NOTHING

    def settings(self, view: View) -> Markup:
        """A card on the fight's settings screen."""
        return NOTHING


@cache
def add_ons() -> list[AddOn]:
    """In the order of `_MODULES`."""
    modules = [import_module(f"fightcard_web.{name}").__name__ for name in _MODULES]
    kinds = sorted(AddOn.__subclasses__(), key=lambda kind: modules.index(kind.__module__))
    return [kind() for kind in kinds]
