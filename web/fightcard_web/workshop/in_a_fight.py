"""On a fight's screens: which edition it is played under, if not the author's."""

from markupsafe import Markup

from fightcard_web.fight.add_ons import AddOn
from fightcard_web.seam.view import View
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro


class FrozenEdition(AddOn):
    def panel(self, view: View) -> Markup:
        return _drawn("mention", view)

    def settings(self, view: View) -> Markup:
        return _drawn("card", view)


def _drawn(name: str, view: View) -> Markup:
    edition = view.fight.header.edition
    if edition.is_authors:
        return NOTHING
    route = f"#/edition/{view.system}/fight-{view.id}"
    return macro("workshop/in_a_fight.html", name, edition, route, view.system)
