"""Facility's builder, and sides at set-up."""

from collections.abc import Mapping
from functools import cached_property
from itertools import combinations
from typing import Any

from markupsafe import Markup

from fightcard.core.facts import isolated
from fightcard.rulesets.facility.edition import MIDDLING_STAT, FacilityEdition
from fightcard.rulesets.facility.rules import average
from fightcard.rulesets.facility.rulings import FacilityRulings
from fightcard.rulesets.facility.sheet import FacilitySheet
from fightcard.rulesets.facility.stat_names import stats_text
from fightcard_web.seam.builder import Builder
from fightcard_web.shell.form import Form
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.ui.drafting.field import Field
from fightcard_web.ui.drafting.shapes import FLAG, Group

_TEMPLATE = "systems/facility/builder.html"
_STARTING_CONSTITUTION = 5
_STATS_IN_A_SUMMARY = 4
_SHORT_NAMES = {"physical": "phys", "intelligence": "int"}
_USUAL = FacilityRulings.model_construct()
_SIDES = ("Red", "Blue", "Green", "Gold")


class FacilityBuilder(Builder[FacilitySheet]):
    edition: FacilityEdition

    @cached_property
    def shape(self) -> Group:
        """`is_worn` keeps the wounds on screen while they are stepped down to none."""
        stats = super().shape.adjusted("stats", keys=self.edition.stats, has_own_rows=True)
        return stats.having(is_worn=FLAG)

    def newcomer(self) -> dict[str, Any]:
        stats = dict.fromkeys(self.edition.stats, MIDDLING_STAT)
        return {"stats": stats, "constitution": _STARTING_CONSTITUTION}

    def to_draft(self, sheet: FacilitySheet) -> dict[str, Any]:
        edition = self.edition
        lost = {edition.name_meant(stat, sheet): n for stat, n in sheet.stats_lost.items()}
        own = {"stats": edition.ratings(sheet), "stats_lost": lost, "is_worn": bool(sheet.wear)}
        return super().to_draft(sheet) | own

    def from_draft(self, draft: Field) -> dict[str, Any]:
        data = super().from_draft(draft)
        del data["is_worn"]
        return data | {
            "stats_lost": {stat: n for stat, it in _injuries(draft) if (n := it.read()) != 0}
        }

    def fields(self, draft: Field, sheet: FacilitySheet | None) -> Markup:
        averages = _averages(self.edition.ratings(sheet)) if sheet else {}
        doubts = self.edition.doubts(sheet) if sheet else ()
        return macro(_TEMPLATE, "fields", draft, self.edition, averages, doubts, _injuries(draft))

    def numbers_card(self, sheet: FacilitySheet) -> Markup:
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


def _injuries(draft: Field) -> list[tuple[str, Field]]:
    """What each stat has lost, after the stat's name as it is typed now."""
    lost = draft["stats_lost"].parts
    rows = draft["stats"].own_rows.rows if lost else ()
    names = {row["was"].text: row["name"].text.strip() for row in rows}
    return [(names.get(stat) or stat, it) for stat, it in lost]


def _left(name: str, full: int, lost: int) -> str:
    return f"{isolated(name.capitalize())} {f'{max(0, full - lost)}/' if lost else ''}{full}"


def _averages(stats: Mapping[str, int]) -> dict[str, int]:
    return {
        stats_text((first, second)): average((stats[first], stats[second]), _USUAL)
        for first, second in combinations(stats, 2)
    }
