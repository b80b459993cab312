"""Home: carry on a fight, start one, or try an example."""

from fightcard.core import registry
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render

_SHOWN = 4


def show(app: App) -> Page:
    fights = app.repository.fights()
    running = [fight for fight in fights if not fight.finished]
    body = render(
        "home/screen.html",
        running=running[:_SHOWN],
        finished=[fight for fight in fights if fight.finished][: _SHOWN // 2],
        fight_count=len(fights),
        character_count=app.repository.character_count(),
        campaign_count=app.repository.documents.count("campaign"),
        tournament_count=app.repository.documents.count("tournament"),
        listings=registry.listings(),
    )
    bar = macro("ui/controls.html", "link_button", "Start a fight", "#/new", "primary")
    return Page("Fightcard", body, bar, parent=None, wide=True)
