"""Facility's builder, and sides at set-up."""

from collections.abc import Mapping
from itertools import combinations

from markupsafe import Markup

from fightcard.rulesets.facility.rules import average
from fightcard.rulesets.facility.rulings import FacilityRulings
from fightcard.rulesets.facility.sheet import CORE_STATS, MAX_CONSTITUTION, MAX_STAT, FacilitySheet
from fightcard_web.seam.builder import Builder
from fightcard_web.shell.form import Form
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.ui import named_rows

_TEMPLATE = "systems/facility/builder.html"
_STARTING_VALUE = 5
_SIDES = ("Red", "Blue", "Green", "Gold")


class FacilityBuilder(Builder[FacilitySheet]):
    def values(self, sheet: FacilitySheet | None) -> dict[str, str]:
        stats = dict(sheet.stats) if sheet else dict.fromkeys(CORE_STATS, _STARTING_VALUE)
        core = {f"stats.{stat}": str(stats.pop(stat)) for stat in CORE_STATS}
        constitution = sheet.constitution if sheet else _STARTING_VALUE
        return core | named_rows.row_values(stats) | {"constitution": str(constitution)}

    def data(self, form: Form) -> dict[str, object]:
        core = {stat: form.text(f"stats.{stat}") for stat in CORE_STATS}
        stats = core | named_rows.row_data(form, taken=CORE_STATS)
        return {"stats": stats, "constitution": form.text("constitution")}

    def field_of(self, form: Form, path: str) -> str:
        is_stat = path.startswith("stats.")
        return (is_stat and named_rows.row_field(form, path.removeprefix("stats."))) or path

    def fields(self, form: Form, sheet: FacilitySheet | None) -> Markup:
        rows, averages = named_rows.rows(form), _averages(sheet) if sheet else {}
        return macro(_TEMPLATE, "fields", form, rows, MAX_STAT, MAX_CONSTITUTION, averages)

    def card(self, sheet: FacilitySheet) -> Markup:
        return macro(_TEMPLATE, "card", sheet, _averages(sheet))

    def summary(self, sheet: FacilitySheet) -> str:
        physical, energy, intelligence = (sheet.stats[stat] for stat in CORE_STATS)
        return f"Phys {physical} · Energy {energy} · Int {intelligence} · Con {sheet.constitution}"

    def role_fields(self, form: Form, key: str, line_up: Mapping[str, FacilitySheet]) -> Markup:
        if sum(form.number(f"{other}.copies", 1) for other in line_up) <= 2:
            return NOTHING
        return macro(_TEMPLATE, "side", form, f"{key}.side", _SIDES)

    def in_role(self, form: Form, key: str, line_up: Mapping[str, FacilitySheet]) -> FacilitySheet:
        side = form.text(f"{key}.side") if self.role_fields(form, key, line_up) else ""
        return line_up[key].model_copy(update={"side": side or None})


def _averages(sheet: FacilitySheet) -> dict[str, int]:
    usual = FacilityRulings()
    return {
        f"{first}/{second}": average((sheet.stats[first], sheet.stats[second]), usual)
        for first, second in combinations(sheet.stats, 2)
    }
