"""Diceless BESM's builder and character page."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from markupsafe import Markup

from fightcard.errors import Refusal
from fightcard.formats.records import CharacterRecord
from fightcard.rulesets.besm.appraisal import POINTS_PER_LEVEL, appraisals, points
from fightcard.rulesets.besm.edition import BesmEdition
from fightcard.rulesets.besm.manifest import DETECTIVE
from fightcard.rulesets.besm.sheet import (
    MAX_POINTS,
    POINTS_PER_STAT,
    BesmSheet,
    Stats,
    Weapon,
)
from fightcard_web.seam.builder import Builder
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action
from fightcard_web.systems.besm import roles
from fightcard_web.ui.drafting.field import Field, required
from fightcard_web.ui.drafting.shapes import Group, Number, Table
from fightcard_web.ui.drafting.walker import shape_of

_SHEET = "systems/besm/sheet.html"
_DERIVED = {"combat_value": "Combat Value", "health": "Health", "energy": "Energy"}
_FIRST_GIVEN = "stats_first_gave"
_AVERAGE = Stats(body=4, mind=4, soul=4)
_NEW_WEAPON = Weapon(level=2)


class BesmBuilder(Builder[BesmSheet]):
    edition: BesmEdition

    @cached_property
    def shape(self) -> Group:
        """`bonus` is what Attributes add to the values that the Stats give."""
        bonus = Table(value=Number(low=-MAX_POINTS, high=MAX_POINTS, default=0), keys=(*_DERIVED,))
        return super().shape.having(bonus=bonus).adjusted("stats", default=dict(_AVERAGE))

    def newcomer(self) -> dict[str, Any]:
        return {"stats": None, "weapons": [dict(_NEW_WEAPON)], **_AVERAGE.derived}

    def to_draft(self, sheet: BesmSheet) -> dict[str, Any]:
        derived = sheet.stats.derived if sheet.stats else {}
        bonus = {key: getattr(sheet, key) - value for key, value in derived.items()}
        return super().to_draft(sheet) | {"bonus": bonus}

    def from_draft(self, draft: Field) -> dict[str, Any]:
        data = super().from_draft(draft)
        del data["bonus"]
        return data | _from_stats(draft.form) if data["stats"] else data

    def fields(self, draft: Field, sheet: BesmSheet | None) -> Markup:
        return render(
            "systems/besm/builder.html",
            draft=draft,
            form=draft.form,
            sheet=sheet,
            edition=self.edition,
            per_stat=POINTS_PER_STAT,
            appraisals=appraisals(self.edition, sheet) if sheet else (),
            points=points(sheet) if sheet else None,
            costs=POINTS_PER_LEVEL,
            derived=_DERIVED,
            new_weapon=dict(_NEW_WEAPON),
        )

    def numbers_card(self, sheet: BesmSheet) -> Markup:
        return macro(_SHEET, "card", sheet, appraisals(self.edition, sheet), points(sheet))

    def summary(self, sheet: BesmSheet) -> str:
        best = max(appraisals(self.edition, sheet), key=lambda appraisal: appraisal.base.value)
        energy = f"{sheet.energy_left}/{sheet.energy}" if sheet.energy_spent else sheet.energy
        return f"Total {best.base.value}, all out {best.all_out.value} · {energy} EP"

    def role_fields(self, form: Form, key: str, line_up: Mapping[str, BesmSheet]) -> Markup:
        return roles.fields(form, key, line_up)

    def in_role(self, form: Form, key: str, line_up: Mapping[str, BesmSheet]) -> BesmSheet:
        role = roles.role_of(form, key, line_up)
        return roles.in_role(line_up[key], role.side, role.is_npc)

    def on_side(self, sheet: BesmSheet, *, is_party: bool) -> BesmSheet:
        return roles.in_role(sheet, roles.PARTY if is_party else roles.FOES, is_npc=not is_party)

    def shortcuts(self) -> Mapping[str, Sequence[tuple[BesmSheet, int]]]:
        return {"Three Detectives": [(DETECTIVE, 3)]}

    def tools(self, character: CharacterRecord) -> Markup:
        return macro(_SHEET, "tools", character)


def _from_stats(form: Form) -> dict[str, int]:
    """The values that the Stats give, once adjusted."""
    stats = required(*Field.named(form, shape_of(Stats), "stats").check(Stats))
    return {
        key: value + form.required_number(f"bonus.{key}", _DERIVED[key])
        for key, value in stats.derived.items()
    }


@action
def enter_by(app: App, stats: bool) -> None:
    """Leaving the Stats keeps what they gave, unless they were only looked at."""
    form = app.form
    if stats == form.flag("has_stats"):
        return
    form.put("has_stats", str(int(stats)))
    with suppress(Refusal):
        derived = _from_stats(form)
        given = " ".join(map(str, derived.values()))
        if stats:
            form.values[_FIRST_GIVEN] = given
        elif form.values.pop(_FIRST_GIVEN, "") != given:
            for key, value in derived.items():
                form.put(key, str(value))
