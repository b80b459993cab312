"""The workshop's lists: `#/workshop`, and one system's editions at `#/workshop/SYSTEM`."""

from fightcard.core import registry
from fightcard_web.seam.editions import shelf
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro

_TEMPLATE = "workshop/lists.html"


def show(app: App, system_id: str = "") -> Page:
    if not system_id:
        records, has_bin = app.repository.editions(), bool(app.repository.bin.count())
        body = macro(_TEMPLATE, "start", records, registry.listings(), has_bin)
        return Page("Workshop", body)
    authors, *others = shelf(app.repository, system_id)
    body = macro(_TEMPLATE, "of_system", registry.listing(system_id), authors, others)
    bar = macro(_TEMPLATE, "new_bar", authors)
    return Page("Workshop", body, bar, parent="#/workshop", system=system_id)
