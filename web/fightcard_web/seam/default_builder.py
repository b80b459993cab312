"""The builder of a system that supplies none: one control for each field of its sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args, get_origin

from markupsafe import Markup

from fightcard.core import registry
from fightcard.core.models import Sheet, field_label
from fightcard_web.seam.builder import Builder
from fightcard_web.shell.form import Form
from fightcard_web.shell.rendering import macro

_TEMPLATE = "seam/default_builder.html"
_HIGHEST = 999


@dataclass(frozen=True, slots=True)
class Control:
    """Chips if it has options, a stepper if it has bounds, and otherwise a line of text."""

    key: str
    label: str
    hint: str
    options: Sequence[tuple[object, str]] = ()
    bounds: tuple[int, int] | None = None

    def told(self, sheet: Sheet) -> str:
        value = getattr(sheet, self.key)
        return dict(self.options).get(value, str(value))


def controls(model: type[Sheet]) -> Iterator[Control]:
    for key, field in model.model_fields.items():
        if key == "name":
            continue
        kind, named = field.annotation, (key, field_label(model, key), field.description or "")
        if kind is bool:
            yield Control(*named, options=((False, "No"), (True, "Yes")))
        elif get_origin(kind) is Literal:
            yield Control(*named, options=[(it, str(it).capitalize()) for it in get_args(kind)])
        elif kind is int:
            low = next((it.ge for it in field.metadata if hasattr(it, "ge")), 0)
            high = next((it.le for it in field.metadata if hasattr(it, "le")), _HIGHEST)
            yield Control(*named, bounds=(low, high))
        else:
            yield Control(*named)


class DefaultBuilder(Builder[Sheet]):
    @property
    def _controls(self) -> list[Control]:
        return list(controls(registry.system(self.system_id).sheet))

    def values(self, sheet: Sheet | None) -> dict[str, str]:
        sheet = sheet or registry.system(self.system_id).example[0]
        return {it.key: str(getattr(sheet, it.key)) for it in self._controls}

    def data(self, form: Form) -> dict[str, object]:
        data: dict[str, object] = {}
        for control in self._controls:
            typed = form.text(control.key)
            data[control.key] = next((it for it, _ in control.options if str(it) == typed), typed)
        return data

    def fields(self, form: Form, sheet: Sheet | None) -> Markup:
        return macro(_TEMPLATE, "fields", form, self._controls)

    def card(self, sheet: Sheet) -> Markup:
        return macro(_TEMPLATE, "card", sheet, self._controls)

    def summary(self, sheet: Sheet) -> str:
        return " · ".join(f"{it.label} {it.told(sheet)}" for it in self._controls[:4])
