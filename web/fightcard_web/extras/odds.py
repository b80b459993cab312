"""On the fight screen: the odds and the coach. Both see the state alone, so neither can leak."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from fightcard.header import Header
from fightcard.odds.chance import percent
from fightcard.odds.work import Work
from fightcard.protocol import Seat
from fightcard_web import background
from fightcard_web.extras import Extra
from fightcard_web.page import NOTHING
from fightcard_web.rendering import macro
from fightcard_web.systems import has_module, module_of
from fightcard_web.tracker import stage
from fightcard_web.tracker.moves import move
from fightcard_web.tracker.shape import tracker_of
from fightcard_web.tracker.view import View

if TYPE_CHECKING:
    from fightcard.odds.glance import Glance

_TEMPLATE = "odds/panel.html"
_SLOT = "odds"
_WANTED = "fold.odds"
"""Set once a player has asked for odds that take long, or has stopped them."""


class Odds(Extra):
    order = 5

    def panel(self, view: View) -> Markup:
        if view.fight.ending or not view.table.private.show_odds:
            background.drop(view.app, _SLOT)
            return NOTHING
        if view.form.text(_WANTED) == "0":
            background.drop(view.app, _SLOT)
            return macro(_TEMPLATE, "offer")
        header, state, patient = view.fight.header, view.state, view.form.flag(_WANTED)
        pupil = stage.mover(view)
        if not (stage.offer_of(view, pupil) and view.form.flag("fold.coach")):
            pupil = None
        key = state, pupil, patient
        job = background.job(view.app, _SLOT, key, lambda: _glance(header, *key))
        details = _details(view.system)(view) if job.result else NOTHING
        corners = tracker_of(view.system).corners(view)
        return macro(_TEMPLATE, "panel", view, corners, job, details, percent)

    def settings(self, view: View) -> Markup:
        return macro(_TEMPLATE, "settings", view.table.private.show_odds)

    def before_rematch(self, old: View, new: View) -> None:
        new.table.private.show_odds = old.table.private.show_odds


def _glance(header: Header, state: Any, pupil: Seat | None, patient: bool) -> "Work[Glance | None]":
    # Imported here, after the paint, so that opening a fight does not wait for the solver.
    from fightcard.odds.analyst import shared_analyst
    from fightcard.odds.glance import glance

    yield 0.0
    return (yield from glance(shared_analyst(header), state, pupil, patient=patient))


@cache
def _details(system_id: str) -> Callable[[View], Markup]:
    """A system may add to the panel, with `details(view)` in an `odds` module of its own."""
    if not has_module(system_id, "odds"):
        return lambda _: NOTHING
    details: Callable[[View], Markup] = module_of(system_id, "odds").details
    return details


@move
def show(view: View, shown: bool) -> None:
    view.table.private.show_odds = shown


EXTRA = Odds()
