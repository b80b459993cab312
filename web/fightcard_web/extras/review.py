"""On the fight screen: the ways to a finished duel's review, and to the lab."""

from markupsafe import Markup

from fightcard_web.extras import Extra
from fightcard_web.page import NOTHING
from fightcard_web.rendering import macro
from fightcard_web.tracker.view import View

_TEMPLATE = "lab/ways_in.html"


class Review(Extra):
    order = 6

    def panel(self, view: View) -> Markup:
        if view.fight.ending and view.table.private.show_odds:
            return macro(_TEMPLATE, "after_the_fight", view)
        return NOTHING

    def settings(self, view: View) -> Markup:
        return macro(_TEMPLATE, "to_the_lab", view) if view.table.private.show_odds else NOTHING


EXTRA = Review()
