"""The first screen of somebody who opens a fight's link: what this is, and what to do next."""

from markupsafe import Markup

from fightcard.core import registry
from fightcard.core.facts import listed
from fightcard.text.posts import versus
from fightcard.text.transcript import status
from fightcard_web.by_post import seats
from fightcard_web.fight.stage import Stage
from fightcard_web.saved.outcomes import named_characters
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.view import View
from fightcard_web.shell.rendering import macro

_TEMPLATE = "by_post/greeting.html"
_MOST_NAMED = 2


def greeting(view: View, news: Markup) -> Stage:
    """The stage that covers the screen until a newcomer chooses a fighter, or only to watch."""
    tracker, chosen, taken = tracker_of(view.system), seats.chosen(view), seats.taken(view)
    corner = tracker.corners(view)[chosen[0]] if chosen else None
    names = listed([view.names[seat] for seat in chosen]) if chosen else ""
    if len(chosen) > _MOST_NAMED:
        names = "these fighters"
    is_full = len(taken) == len(view.names)
    body = macro(
        _TEMPLATE,
        "newcomer",
        view,
        listing=registry.listing(view.system),
        title=versus(view.names) if len(view.names) == _MOST_NAMED else "A group fight",
        board=tracker.board(view),
        news=news,
        movers=status(view.now, view.names, view.table.movers),
        chosen=chosen,
        taken=taken,
        own=named_characters(view.app.repository, view.table),
        names=names,
        corner=corner,
    )
    return Stage(body, macro(_TEMPLATE, "bar", view, chosen, names, corner, is_full), covers=True)


def watching(view: View) -> Stage:
    movers = status(view.now, view.names, view.table.movers)
    bar = macro("by_post/stages.html", "paste_bar", view, "a newer link")
    return Stage(macro(_TEMPLATE, "watching", view, movers), bar)


def welcome(view: View) -> Markup:
    """A word of welcome for somebody whose first link is of a fight that is over."""
    return macro(_TEMPLATE, "welcome", view, registry.listing(view.system))
