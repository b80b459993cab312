"""`#/players/ID`: the players' view for a second window. It redraws whenever a fight is saved."""

from fightcard.core import registry
from fightcard.errors import Refusal
from fightcard.table.players.view import PlayersView, players_view
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import render

_TITLE = "Watching"
_MOST_ACROSS = ((3, 3), (4, 2), (6, 3), (12, 4), (24, 6))
"""Pairs of a most number of fighters and how many of them stand in a row on a wide screen."""


def show(app: App, id: str) -> Page:
    """`id` is a fight's or a series'. It shows whichever fight of the series was played last."""
    series = app.repository.series_of(id)
    latest = next((it.id for it in app.repository.fights() if it.series == series), id)
    try:
        return page_of(projection(View.of(app, latest)), is_live=True)
    except Refusal:
        # The usual page for a missing fight would lead into the GM's screens.
        return Page(_TITLE, render("players/waiting.html"), parent=None, secret=True, awake=True)


def projection(view: View) -> PlayersView:
    return players_view(view.table, tracker_of(view.system).corners(view))


def page_of(seen: PlayersView, *, is_live: bool) -> Page:
    fighters = max(len(seen.cards), 1)
    across = min(fighters, next(across for most, across in _MOST_ACROSS if fighters <= most))
    body = render(
        "players/window.html",
        seen=seen,
        listing=registry.listing(seen.system),
        across=across,
        is_live=is_live,
    )
    # No way back, which would lead to the GM's screen; nor may this be the GM's next first paint.
    parent = None if is_live else "#/"
    return Page(_TITLE, body, parent=parent, system=seen.system, secret=True, awake=is_live)
