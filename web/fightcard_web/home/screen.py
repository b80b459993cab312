"""Home leads with the one thing to do next: the fight that waits for you, or else Play."""

from fightcard.core import registry
from fightcard.formats.records import DocumentRecord, FightSummary
from fightcard_web.saved.models.seat import NightSeat
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render

_SHOWN = 3


def show(app: App) -> Page:
    repository, fights = app.repository, app.repository.fights()
    running = sorted((it for it in fights if not it.finished), key=lambda it: it.waits_elsewhere)
    seat = _latest_seat(app, running)
    body = render(
        "home/screen.html",
        seat=seat,
        running=running[:_SHOWN],
        fight_count=len(fights) + repository.documents.count(NightSeat.kind),
        character_count=repository.character_count(),
        campaign_count=repository.documents.count("campaign"),
        tournament_count=repository.documents.count("tournament"),
        is_installed_on_ios=app.host.device.is_installed_on_ios,
        listings=registry.listings(),
    )
    waiting = [f"#/seat/{seat.id}"] if seat else []
    waiting += [f"#/fight/{it.id}" for it in running if not it.waits_elsewhere]
    bar = macro("home/bar.html", "bar", next(iter(waiting), ""))
    return Page("Fightcard", body, bar, parent=None, wide=True)


def _latest_seat(app: App, running: list[FightSummary]) -> DocumentRecord[NightSeat] | None:
    """The seat that was last played, unless its fight is over or one here is more recent."""
    record = max(app.repository.documents.all(NightSeat), key=lambda it: it.updated, default=None)
    if (
        record is None
        or record.document.is_over
        or any(it.updated > record.updated for it in running)
    ):
        return None
    return record
