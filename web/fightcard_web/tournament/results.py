"""On the fight screen: a bout's result goes back to its tournament, and so can the player."""

from dataclasses import replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from fightcard.table.by_post import Next
from fightcard_web.fight.add_ons import AddOn
from fightcard_web.fight.stage import Stage
from fightcard_web.seam.view import View
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro

if TYPE_CHECKING:
    from fightcard_web.tournament.bouts import Record


class Bouts(AddOn):
    def stage(self, view: View, usual: Stage) -> Stage:
        if not (view.fight.ending and (record := _tournament_of(view))):
            return usual
        if view.table.next is Next.SEND:
            return usual
        back = ("Back to the tournament", "ui.fields.back", "primary")
        route = f"#/tournament/{record.id}"
        return replace(usual, bar=macro("ui/controls.html", "button", *back, parent=route))

    def settings(self, view: View) -> Markup:
        if not (record := _tournament_of(view)):
            return NOTHING
        route = f"#/tournament/{record.id}"
        return macro("ui/lists.html", "link_row", route, record.name, "This is one of its bouts")


def _tournament_of(view: View) -> "Record | None":
    """It takes the result at once, since the fight may be deleted before it is next opened."""
    repository = view.app.repository
    if not repository.documents.count("tournament"):
        return None
    from fightcard_web.tournament import bouts  # A device without tournaments never loads them.

    record = bouts.tournament_of(repository, view.id)
    return record and bouts.up_to_date(repository, record)
