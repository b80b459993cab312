"""The rules reference: a system's as the author wrote them, or as one fight plays them."""

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.models import Rulings
from fightcard.core.switches import switches
from fightcard_web.seam.editions import AUTHORS, Origin, edition_by_key
from fightcard_web.seam.manifest import screens_of
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import render


def show(app: App, system_id: str = "", key: str = AUTHORS) -> Page:
    """`key` names an edition. A fight's own comes with that fight's switches."""
    if not system_id:
        body = render("ui/systems.html", listings=registry.listings(), route="#/rules")
        return Page("Rules", body)
    found = edition_by_key(app.repository, system_id, key)
    if found.origin is not Origin.FIGHT:
        return rules_page(system_id, found.edition, parent="#/rules")
    view = View.of(app, key.partition("-")[2])
    return rules_page(
        system_id, found.edition, view.fight.header.rulings, parent=f"#/fight/{view.id}"
    )


def rules_page(
    system_id: str, edition: Edition, rulings: Rulings | None = None, *, parent: str
) -> Page:
    """A system's rules page. With `rulings`, it says how each switch is set."""
    system, screens = registry.system(system_id), screens_of(system_id)
    body = render(
        "rules/screen.html",
        listing=registry.listing(system_id),
        edition=edition,
        differences=list(edition.differences(system.edition.authors())),
        rulings=rulings,
        switches=switches(system.rulings),
        rules=screens.rules_page(system_id, rulings or system.rulings(), edition),
        tools=screens.tools,
    )
    return Page("Rules", body, parent=parent, system=system_id)
