"""Home: carry on a fight, start one, or try an example."""

from fightcard.registry import LISTINGS
from fightcard_web.app import App
from fightcard_web.page import Page
from fightcard_web.rendering import macro, render

_SHOWN = 4


def show(app: App) -> Page:
    fights = app.store.fights()
    running = [fight for fight in fights if not fight.finished]
    body = render(
        "screens/home.html",
        running=running[:_SHOWN],
        finished=[fight for fight in fights if fight.finished][: _SHOWN // 2],
        fight_count=len(fights),
        character_count=app.store.character_count(),
        listings=LISTINGS,
    )
    bar = macro("ui/controls.html", "link_button", "Start a fight", "#/new", "primary")
    return Page("Fightcard", body, bar, parent=None, wide=True)
