"""Features that join the fight screen of every system. Each module here has one `EXTRA`."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from markupsafe import Markup

from fightcard.by_post import PostTable
from fightcard_web.form import Form
from fightcard_web.page import NOTHING
from fightcard_web.tracker.stage import Stage
from fightcard_web.tracker.view import View


class Extra:
    order = 50
    """Lower goes first, and higher on the screen."""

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
def extras() -> list[Extra]:
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return sorted((module.EXTRA for module in modules), key=lambda extra: extra.order)
