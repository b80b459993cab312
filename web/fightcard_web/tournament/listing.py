"""`#/tournaments`: this device's tournaments."""

from fightcard.core import registry
from fightcard_web.saved.bout_results import up_to_date
from fightcard_web.saved.models.tournament import Tournament
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.tournament.wording import headline


def show(app: App) -> Page:
    repository = app.repository
    rows = [
        (it, headline(up_to_date(repository, it.document)), registry.listing(it.system).title)
        for it in repository.documents.all(Tournament)
    ]
    new = ("New tournament", "#/new-tournament", "primary")
    bar = macro("ui/controls.html", "link_button", *new)
    return Page("Tournaments", render("tournament/listing.html", rows=rows), bar)
