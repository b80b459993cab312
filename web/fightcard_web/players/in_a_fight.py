"""The way to the players' view, and to show who is hidden. A rematch keeps the notes."""

from markupsafe import Markup

from fightcard_web.fight.add_ons import AddOn
from fightcard_web.seam.view import View
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro, render


class PlayersView(AddOn):
    def settings(self, view: View) -> Markup:
        title, detail = "What players see", "Hide a foe, or show the fight on a TV"
        return macro("ui/lists.html", "link_row", f"#/audience/{view.id}", title, detail)

    def panel(self, view: View) -> Markup:
        if view.fight.ending or not (hidden := sorted(view.table.hidden)):
            return NOTHING
        return render("players/hidden.html", view=view, hidden=hidden)

    def before_rematch(self, old: View, new: View) -> None:
        new.table.gm_notes.extend(it.model_copy(update={"round": 1}) for it in old.table.gm_notes)
