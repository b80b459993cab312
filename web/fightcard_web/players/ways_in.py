"""The way to the players' view, from a fight's settings. A rematch hides the same."""

from markupsafe import Markup

from fightcard_web.fight.add_ons import AddOn
from fightcard_web.seam.view import View
from fightcard_web.shell.rendering import macro


class PlayersView(AddOn):
    def settings(self, view: View) -> Markup:
        detail = "A second screen or a view-only link, without what you hide"
        return macro("ui/lists.html", "link_row", f"#/audience/{view.id}", "Players’ view", detail)

    def before_rematch(self, old: View, new: View) -> None:
        notes = old.table.private.notes
        new.table.private.notes = [it.model_copy(update={"round": 1}) for it in notes]
        hidden = old.table.private.showing.items()
        new.table.private.showing = {
            seat: how for seat, how in hidden if seat < len(new.fight.names)
        }
