"""Every stored fight."""

from fightcard.core import registry
from fightcard_web.saved.models.challenge import SentChallenge
from fightcard_web.saved.models.seat import NightSeat
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import render
from fightcard_web.shell.routing import action
from fightcard_web.ui.searching import search


def show(app: App) -> Page:
    found = search(
        app.form, app.repository.fights(), lambda fight: " ".join([fight.title, *fight.names])
    )
    body = render(
        "fight/pages/fights.html",
        found=found,
        challenges=[it.document for it in app.repository.documents.all(SentChallenge)],
        seats=app.repository.documents.all(NightSeat),
        listings=registry.listings(),
        binned=app.repository.bin.count(),
    )
    return Page("Fights", body, wide=True)


@action
def delete(app: App, record_id: str) -> None:
    app.repository.delete_fight(record_id)
    app.drafts.sweep()
    app.tell_deleted("The fight is deleted.")


@action
def leave(app: App, night: str) -> None:
    app.repository.delete_document(night)
    app.tell_deleted("That game night is deleted from this phone.")
