"""The builder of a system that supplies none: one control for each field of its sheet."""

from markupsafe import Markup

from fightcard.core.models import Sheet
from fightcard_web.seam.builder import Builder
from fightcard_web.shell.rendering import macro
from fightcard_web.ui.drafting.field import Field
from fightcard_web.ui.drafting.shapes import Choice, Number, Text

_TEMPLATE = "seam/defaults/builder.html"


class DefaultBuilder(Builder[Sheet]):
    def fields(self, draft: Field, sheet: Sheet | None) -> Markup:
        return macro(_TEMPLATE, "fields", draft)

    def numbers_card(self, sheet: Sheet) -> Markup:
        return macro(_TEMPLATE, "card", self._facts(sheet))

    def summary(self, sheet: Sheet) -> str:
        return " · ".join(f"{label} {told}" for label, told in self._facts(sheet)[:4])

    def _facts(self, sheet: Sheet) -> list[tuple[str, object]]:
        facts = []
        for key, shape in self.shape.fields.items():
            if key != "name" and isinstance(shape, Number | Choice | Text):
                labels = dict(shape.values) if isinstance(shape, Choice) else {}
                facts.append((shape.label, labels.get(value := getattr(sheet, key), value)))
        return facts
