"""Facility's builder, and sides at set-up."""

from collections.abc import Mapping
from itertools import combinations

from markupsafe import Markup

from fightcard.core.facts import isolated
from fightcard.rulesets.facility.edition import MIDDLING_STAT, FacilityEdition
from fightcard.rulesets.facility.rules import average
from fightcard.rulesets.facility.rulings import FacilityRulings
from fightcard.rulesets.facility.sheet import MAX_CONSTITUTION, MAX_STAT, FacilitySheet
from fightcard.rulesets.facility.stat_names import stats_text
from fightcard_web.seam.builder import Builder
from fightcard_web.shell.form import Form
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.ui import named_rows

_TEMPLATE = "systems/facility/builder.html"
_STARTING_CONSTITUTION = 5
_STATS_IN_A_SUMMARY = 4
_SHORT_NAMES = {"physical": "phys", "intelligence": "int"}
_STAT_LOST = "stats_lost."
_SIDES = ("Red", "Blue", "Green", "Gold")


class FacilityBuilder(Builder[FacilitySheet]):
    edition: FacilityEdition

    def values(self, sheet: FacilitySheet | None) -> dict[str, str]:
        edition = self.edition
        stats = edition.ratings(sheet) if sheet else dict.fromkeys(edition.stats, MIDDLING_STAT)
        core = {f"stats.{stat}": str(stats.pop(stat)) for stat in edition.stats}
        constitution = sheet.constitution if sheet else _STARTING_CONSTITUTION
        wounds = _wound_values(sheet) if sheet and sheet.wear else {}
        return core | named_rows.row_values(stats) | {"constitution": str(constitution)} | wounds

    def data(self, form: Form) -> dict[str, object]:
        core = {stat: form.text(f"stats.{stat}") for stat in self.edition.stats}
        stats = core | named_rows.row_data(form, taken=self.edition.stats)
        lost = {stat: form.text(_STAT_LOST + stat) for stat in _injured(form)}
        return {
            "stats": stats,
            "constitution": form.text("constitution"),
            "constitution_lost": form.text("constitution_lost", 0),
            "stats_lost": {stat: amount for stat, amount in lost.items() if amount != "0"},
            "dead": form.flag("dead"),
        }

    def field_of(self, form: Form, path: str) -> str:
        is_stat = path.startswith("stats.")
        return (is_stat and named_rows.row_field(form, path.removeprefix("stats."))) or path

    def fields(self, form: Form, sheet: FacilitySheet | None) -> Markup:
        edition, rows, limits = self.edition, named_rows.rows(form), (MAX_STAT, MAX_CONSTITUTION)
        averages = _averages(edition.ratings(sheet)) if sheet else {}
        doubts = edition.doubts(sheet) if sheet else ()
        fields = macro(_TEMPLATE, "fields", form, edition, rows, *limits, averages, doubts)
        if "constitution_lost" not in form.values:
            return fields
        injured = [(stat, f"{isolated(stat.capitalize())} lost") for stat in _injured(form)]
        return fields + macro(_TEMPLATE, "wounds", form, injured, *limits)

    def card(self, sheet: FacilitySheet) -> Markup:
        stats = self._stats_to_show(sheet)
        return macro(_TEMPLATE, "card", self.edition, stats, sheet.constitution, _averages(stats))

    def summary(self, sheet: FacilitySheet) -> str:
        stats = list(self._stats_to_show(sheet).items())[:_STATS_IN_A_SUMMARY]
        parts = [
            _left(_SHORT_NAMES.get(stat, stat), value, sheet.stats_lost.get(stat, 0))
            for stat, value in stats
        ]
        parts.append(_left("con", sheet.constitution, sheet.constitution_lost))
        return " · ".join(parts + ["Dead"] * sheet.dead)

    def role_fields(self, form: Form, key: str, line_up: Mapping[str, FacilitySheet]) -> Markup:
        if sum(form.number(f"{other}.copies", 1) for other in line_up) <= 2:
            return NOTHING
        return macro(_TEMPLATE, "side", form, f"{key}.side", _SIDES)

    def in_role(self, form: Form, key: str, line_up: Mapping[str, FacilitySheet]) -> FacilitySheet:
        side = form.text(f"{key}.side") if self.role_fields(form, key, line_up) else ""
        return line_up[key].model_copy(update={"side": side or None, "ally": None})

    def on_side(self, sheet: FacilitySheet, *, is_party: bool) -> FacilitySheet:
        return sheet.model_copy(update={"side": "Party" if is_party else "Foes", "ally": None})

    def _stats_to_show(self, sheet: FacilitySheet) -> dict[str, int]:
        """A character who was made under other rules is shown as written."""
        stats = self.edition.ratings(sheet)
        return stats if any(stats[stat] for stat in self.edition.stats) else sheet.stats or stats


def _left(name: str, full: int, lost: int) -> str:
    return f"{isolated(name.capitalize())} {f'{max(0, full - lost)}/' if lost else ''}{full}"


def _wound_values(sheet: FacilitySheet) -> dict[str, str]:
    stats = {_STAT_LOST + stat: str(amount) for stat, amount in sheet.stats_lost.items()}
    return {"constitution_lost": str(sheet.constitution_lost), "dead": str(int(sheet.dead))} | stats


def _injured(form: Form) -> list[str]:
    return [name.removeprefix(_STAT_LOST) for name in form.values if name.startswith(_STAT_LOST)]


def _averages(stats: Mapping[str, int]) -> dict[str, int]:
    usual = FacilityRulings()
    return {
        stats_text((first, second)): average((stats[first], stats[second]), usual)
        for first, second in combinations(stats, 2)
    }
