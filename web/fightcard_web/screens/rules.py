"""The rules reference."""

from fightcard import registry
from fightcard.switches import switches
from fightcard_web.app import App
from fightcard_web.builder import builder_of
from fightcard_web.page import Page
from fightcard_web.rendering import render


def show(app: App, system_id: str = "") -> Page:
    if not system_id:
        body = render("screens/systems.html", listings=registry.LISTINGS, route="#/rules")
        return Page("Rules", body)
    body = render(
        "screens/rules.html",
        listing=registry.listing(system_id),
        switches=switches(registry.system(system_id).rulings),
        links=builder_of(system_id).links(),
    )
    return Page("Rules", body, parent="#/rules", system=system_id)
