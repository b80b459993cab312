"""On the fight screen: the odds and the coach. Both see the state alone, so neither can leak."""

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from fightcard.analysis.chance import percent
from fightcard.core.protocol import Seat
from fightcard.core.work import Work
from fightcard.fight.header import Header
from fightcard_web.fight import stage
from fightcard_web.fight.add_ons import AddOn
from fightcard_web.fight.moves import move
from fightcard_web.seam.manifest import screens_of, tracker_of
from fightcard_web.seam.view import View
from fightcard_web.shell import background
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro

if TYPE_CHECKING:
    from fightcard.analysis.questions.live_odds import LiveOdds

_TEMPLATE = "odds/panel.html"
_SLOT = "odds"
_WANTED = "fold.odds"
"""Set once a player has asked for odds that take long, or has stopped them."""


class Odds(AddOn):
    def panel(self, view: View) -> Markup:
        if view.fight.ending or not view.table.shows_odds:
            background.drop(view.app, _SLOT)
            return NOTHING
        if view.form.text(_WANTED) == "0":
            background.drop(view.app, _SLOT)
            return macro(_TEMPLATE, "offer")
        header, state, patient = view.fight.line_up, view.state, view.form.flag(_WANTED)
        pupil = stage.mover(view)
        if not (stage.offer_of(view, pupil) and view.form.flag("fold.coach")):
            pupil = None
        key = state, pupil, patient
        work = partial(_live_odds, header, *key)
        job = background.job(view.app, _SLOT, key, work, is_quick_again=not patient)
        job.shown_as_pending = bool(job.result and job.result.forecast)
        details = screens_of(view.system).odds_details(view) if job.result else NOTHING
        corners = tracker_of(view.system).corners(view)
        return macro(_TEMPLATE, "panel", view, corners, job, details, percent)

    def settings(self, view: View) -> Markup:
        return macro(_TEMPLATE, "settings", view.table.shows_odds)

    def before_rematch(self, old: View, new: View) -> None:
        new.table.shows_odds = old.table.shows_odds


def _live_odds(
    header: Header, state: Hashable, pupil: Seat | None, patient: bool
) -> "Work[LiveOdds | None]":
    # Imported here, after the paint, so that opening a fight does not wait for the solver.
    from fightcard.analysis.analysts import shared_analyst
    from fightcard.analysis.questions.live_odds import live_odds

    yield 0.0
    return (yield from live_odds(shared_analyst(header), state, pupil, patient=patient))


@move
def show(view: View, shown: bool) -> None:
    view.table.shows_odds = shown
