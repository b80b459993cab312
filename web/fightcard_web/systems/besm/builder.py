"""Diceless BESM's builder and character page."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from markupsafe import Markup

from fightcard.core.models import checked
from fightcard.errors import Refusal
from fightcard.formats.records import CharacterRecord
from fightcard.rulesets.besm.appraisal import POINTS_PER_LEVEL, appraisals, points
from fightcard.rulesets.besm.edition import BesmEdition
from fightcard.rulesets.besm.manifest import DETECTIVE
from fightcard.rulesets.besm.sheet import (
    MAX_LEVEL,
    MAX_POINTS,
    MAX_WEAPONS,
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

_SHEET = "systems/besm/sheet.html"
_DERIVED = {"combat_value": "Combat Value", "health": "Health", "energy": "Energy"}
_FIRST_GIVEN = "stats_first_gave"
_NUMBERS = (
    "damage_multiplier",
    "armour",
    "extra_attacks",
    "extra_defences",
    "rerolls",
    *POINTS_PER_LEVEL,
    "health_lost",
    "energy_spent",
    "rerolls_spent",
)
_AVERAGE = Stats(body=4, mind=4, soul=4)
_NEW_WEAPON = Weapon(level=2)
_NEWCOMER = {"name": "New", "weapons": [_NEW_WEAPON], **_AVERAGE.derived}


class BesmBuilder(Builder[BesmSheet]):
    edition: BesmEdition

    def values(self, sheet: BesmSheet | None) -> dict[str, str]:
        sheet = sheet or checked(BesmSheet, _NEWCOMER)
        values = {key: getattr(sheet, key) for key in (*_DERIVED, *_NUMBERS)}
        values["entry"] = "derived" if sheet.stats else "direct"
        values |= {f"stats.{stat}": value for stat, value in sheet.stats or _AVERAGE}
        if sheet.stats:
            values |= {f"bonus.{k}": values[k] - value for k, value in sheet.stats.derived.items()}
        weapons = _weapon_values([dict(weapon) for weapon in sheet.weapons])
        return {name: str(value) for name, value in values.items()} | weapons

    def data(self, form: Form) -> dict[str, object]:
        data: dict[str, object] = {key: form.text(key) for key in _NUMBERS}
        data["weapons"] = _weapons(form)
        if form.text("entry") == "direct":
            return data | {key: form.text(key) for key in _DERIVED}
        stats, derived = _from_stats(form)
        return data | derived | {"stats": stats}

    def fields(self, form: Form, sheet: BesmSheet | None) -> Markup:
        return render(
            "systems/besm/builder.html",
            form=form,
            sheet=sheet,
            edition=self.edition,
            per_stat=POINTS_PER_STAT,
            appraisals=appraisals(self.edition, sheet) if sheet else (),
            points=points(sheet) if sheet else None,
            costs=POINTS_PER_LEVEL,
            derived=_DERIVED,
            most={"level": MAX_LEVEL, "points": MAX_POINTS, "weapons": MAX_WEAPONS},
        )

    def card(self, sheet: BesmSheet) -> Markup:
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


def _from_stats(form: Form) -> tuple[Stats, dict[str, int]]:
    """The Stats, and the values that they give once adjusted."""
    try:
        stats = checked(Stats, {stat: form.text(f"stats.{stat}") for stat in Stats.model_fields})
    except Refusal as refusal:
        raise Refusal(str(refusal), f"stats.{refusal.field}") from None
    return stats, {
        key: value + form.required_number(f"bonus.{key}", _DERIVED[key])
        for key, value in stats.derived.items()
    }


def _weapons(form: Form) -> list[dict[str, str]]:
    places = range(form.number("weapons"))
    return [{key: form.text(f"weapons.{p}.{key}") for key in Weapon.model_fields} for p in places]


def _weapon_values(weapons: Sequence[Mapping[str, object]]) -> dict[str, str]:
    return {"weapons": str(len(weapons))} | {
        f"weapons.{place}.{key}": str(value)
        for place, weapon in enumerate(weapons)
        for key, value in weapon.items()
    }


@action
def enter_by(app: App, entry: str) -> None:
    """Leaving the Stats keeps what they gave, unless they were only looked at."""
    form = app.form
    if entry == form.text("entry"):
        return
    form.values["entry"] = entry
    with suppress(Refusal):
        derived = {key: str(value) for key, value in _from_stats(form)[1].items()}
        given = " ".join(derived.values())
        if entry == "derived":
            form.values[_FIRST_GIVEN] = given
        elif form.values.pop(_FIRST_GIVEN, "") != given:
            form.values |= derived


@action
def add_weapon(app: App) -> None:
    weapons = _weapons(app.form)
    added = dict(_NEW_WEAPON) | {"name": f"Weapon {len(weapons) + 1}"}
    app.form.values |= _weapon_values([*weapons, added])
    app.after_draw(lambda: app.host.select_text(f"field-weapons.{len(weapons)}.name"))


@action
def remove_weapon(app: App, place: int) -> None:
    kept = [weapon for other, weapon in enumerate(_weapons(app.form)) if other != place]
    app.form.values |= _weapon_values(kept)
