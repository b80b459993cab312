"""Every stored fight."""

from fightcard.registry import LISTINGS
from fightcard_web.app import App
from fightcard_web.page import Page
from fightcard_web.rendering import render
from fightcard_web.routing import action
from fightcard_web.searching import search


def show(app: App) -> Page:
    found = search(app.form, app.store.fights(), lambda fight: " ".join(fight.names))
    return Page("Fights", render("screens/fights.html", found=found, listings=LISTINGS))


@action
def delete(app: App, record_id: str) -> None:
    app.store.delete_fight(record_id)
    app.tell("The fight is deleted.", "Undo", "fields.undelete")
