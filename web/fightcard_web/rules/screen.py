"""The rules reference."""

from fightcard.core import registry
from fightcard.core.switches import switches
from fightcard_web.seam.manifest import screens_of
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import render


def show(app: App, system_id: str = "") -> Page:
    if not system_id:
        body = render("ui/systems.html", listings=registry.listings(), route="#/rules")
        return Page("Rules", body)
    system, screens = registry.system(system_id), screens_of(system_id)
    body = render(
        "rules/screen.html",
        listing=registry.listing(system_id),
        switches=switches(system.rulings),
        rules=screens.rules_page(system_id, system.rulings(), system.edition()),
        tools=screens.tools,
    )
    return Page("Rules", body, parent="#/rules", system=system_id)
