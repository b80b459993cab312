"""The fight screen of a system that supplies none: its gauges as bars, its offers as chips."""

from collections.abc import Hashable
from itertools import islice

from markupsafe import Markup

from fightcard.core.choices import Choice, Option
from fightcard.core.protocol import AnyRuleset, Offer
from fightcard.text.posts import latest_turn
from fightcard.text.transcript import lines
from fightcard_web.seam.defaults.offer_form import OfferForm
from fightcard_web.seam.tracker import PickForm, Tracker
from fightcard_web.seam.view import View
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro

_TEMPLATE = "seam/defaults/tracker.html"


class DefaultTracker(Tracker[AnyRuleset, Hashable]):
    def board(self, view: View) -> Markup:
        return macro(_TEMPLATE, "board", view, view.fight.moments[0].state, self.corners(view))

    def latest(self, view: View) -> Markup:
        told = [it for it in lines(view.fight, latest_turn(view.fight)) if it.kind != "narration"]
        return macro(_TEMPLATE, "latest", view, told, self.corners(view)) if told else NOTHING

    def pick_form(self, view: View, offer: Offer) -> PickForm:
        return _form(view, offer).pick_form()

    def choice(self, view: View, offer: Offer) -> Choice:
        return _form(view, offer).choice()


def _form(view: View, offer: Offer) -> OfferForm:
    return OfferForm(
        view.form, view.names, offer, [_label(view, offer, it) for it in offer.options]
    )


def _label(view: View, offer: Offer, option: Option) -> str:
    """An option that is one whole pick is told as the log would tell it."""
    first, *others = islice(option.choices(), 2)
    if others:
        return option.action.replace("_", " ")
    return str(view.rules.describe(view.state, offer.seat, first))
