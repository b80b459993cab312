"""On the fight screen: the ways to a finished fight's review, and to the lab."""

from markupsafe import Markup

from fightcard_web.fight.add_ons import AddOn
from fightcard_web.seam.view import View
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro

_TEMPLATE = "lab/in_a_fight.html"


class Review(AddOn):
    def panel(self, view: View) -> Markup:
        if view.fight.ending and view.table.shows_odds:
            return macro(_TEMPLATE, "after_the_fight", view)
        return NOTHING

    def settings(self, view: View) -> Markup:
        return macro(_TEMPLATE, "to_the_lab", view) if view.table.shows_odds else NOTHING
