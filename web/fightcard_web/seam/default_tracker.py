"""The fight screen of a system that supplies none: its gauges as bars, its offers as chips."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import islice

from markupsafe import Markup

from fightcard.core.choices import Choice, FreeText, Option, Value, Values
from fightcard.core.protocol import AnyRuleset, Offer
from fightcard.text.posts import latest_turn
from fightcard.text.transcript import lines
from fightcard_web.seam.tracker import PickForm, Tracker
from fightcard_web.seam.view import View
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro

_TEMPLATE = "seam/default_tracker.html"


@dataclass(frozen=True, slots=True)
class Parameter:
    """A stepper for a range, a line of text for free text, and otherwise chips."""

    name: str
    field: str
    values: Values
    chosen: Value

    @property
    def kind(self) -> str:
        if isinstance(self.values, FreeText):
            return "text"
        return "number" if isinstance(self.values, range) else "chips"


class DefaultTracker(Tracker[AnyRuleset, Hashable]):
    def board(self, view: View) -> Markup:
        return macro(_TEMPLATE, "board", view, view.fight.moments[0].state, self.corners(view))

    def latest(self, view: View) -> Markup:
        told = [it for it in lines(view.fight, latest_turn(view.fight)) if it.kind != "narration"]
        return macro(_TEMPLATE, "latest", view, told, self.corners(view)) if told else NOTHING

    def pick_form(self, view: View, offer: Offer) -> PickForm:
        place, name = _chosen_place(view, offer), view.names[offer.seat]
        labels = [_label(view, offer, option) for option in offer.options]
        fields = macro(_TEMPLATE, "pick", view, labels, place, _parameters(view, offer))
        if offer.secret:
            return PickForm(f"{name} picks in secret", fields, "Lock in")
        return PickForm(f"{name} picks", fields, "Confirm")

    def choice(self, view: View, offer: Offer) -> Choice:
        args = {it.name: it.chosen for it in _parameters(view, offer)}
        for it in _parameters(view, offer):
            if it.kind == "number":
                args[it.name] = view.form.required_number(
                    it.field, it.name.capitalize(), int(it.chosen)
                )
        return Choice.of(offer.options[_chosen_place(view, offer)].action, **args)


def _chosen_place(view: View, offer: Offer) -> int:
    place = view.form.number("option")
    return place if place in range(len(offer.options)) else 0


def _label(view: View, offer: Offer, option: Option) -> str:
    """An option that is one whole pick is told as the log would tell it."""
    first, *others = islice(option.choices(), 2)
    told: str = (
        option.action.replace("_", " ")
        if others
        else view.rules.describe(view.state, offer.seat, first)
    )
    return told[:1].upper() + told[1:]


def _parameters(view: View, offer: Offer) -> list[Parameter]:
    place, found = _chosen_place(view, offer), []
    for name, values in offer.options[place].params:
        field, first = f"option.{place}.{name}", next(iter(values))
        chosen: Value = view.form.text(field, first)
        if isinstance(values, range):
            chosen = view.form.number(field, values[0])
        elif not isinstance(values, FreeText):
            chosen = next((it for it in values if str(it) == chosen), first)
        found.append(Parameter(name, field, values, chosen))
    return found
