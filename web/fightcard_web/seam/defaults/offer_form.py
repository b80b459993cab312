"""Plain controls for any offer: a chip for each option, and a control for each parameter."""

from collections.abc import Sequence
from dataclasses import dataclass

from fightcard.core.choices import Choice, FreeText, Value, Values
from fightcard.core.facts import capitalised
from fightcard.core.protocol import Offer
from fightcard_web.seam.tracker import PickForm
from fightcard_web.shell.form import Form
from fightcard_web.shell.rendering import render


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


@dataclass(frozen=True, slots=True)
class OfferForm:
    form: Form
    names: Sequence[str]
    offer: Offer
    labels: Sequence[str]
    """The label of each option."""

    def pick_form(self) -> PickForm:
        name = self.names[self.offer.seat]
        fields = render(
            "seam/defaults/offer_form.html",
            form=self.form,
            names=self.names,
            labels=[capitalised(label) for label in self.labels],
            chosen=self._place,
            parameters=self._parameters(),
        )
        if self.offer.secret:
            return PickForm(f"{name} picks in secret", fields, "Lock in")
        return PickForm(f"{name} picks", fields, "Confirm")

    def choice(self) -> Choice:
        args = {it.name: it.chosen for it in self._parameters()}
        for it in self._parameters():
            if it.kind == "number":
                label = it.name.capitalize()
                args[it.name] = self.form.required_number(it.field, label, int(it.chosen))
        return Choice.of(self.offer.options[self._place].action, **args)

    @property
    def _place(self) -> int:
        place = self.form.number("option")
        return place if place in range(len(self.offer.options)) else 0

    def _parameters(self) -> list[Parameter]:
        place, found = self._place, []
        for name, values in self.offer.options[place].params:
            field, first = f"option.{place}.{name}", next(iter(values))
            chosen: Value = self.form.text(field, first)
            if isinstance(values, range):
                chosen = self.form.number(field, values[0])
            elif not isinstance(values, FreeText):
                chosen = next((it for it in values if str(it) == chosen), first)
            found.append(Parameter(name, field, values, chosen))
        return found
