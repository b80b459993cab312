"""The builder for heroes and adversaries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from fightcard.core.notation import parse_dice
from fightcard.rulesets.combo import resolver
from fightcard.rulesets.combo.maneuvers import Maneuver, maneuvers
from fightcard.rulesets.combo.manifest import PARTY
from fightcard.rulesets.combo.rulings import ComboRulings
from fightcard.rulesets.combo.sheet import (
    ABILITIES,
    MAX_ABILITY,
    MAX_CHALLENGE,
    MAX_HEALTH,
    ComboSheet,
)
from fightcard.rulesets.combo.tokens import TOKENS
from fightcard_web.seam.builder import Builder
from fightcard_web.shell.form import Form
from fightcard_web.shell.rendering import macro

_TEMPLATE = "systems/combo/builder.html"
_LIMITS = {"ability": MAX_ABILITY, "health": MAX_HEALTH, "challenge": MAX_CHALLENGE}
_STARTING_SCORE = 2


@dataclass(frozen=True, slots=True)
class Aptitude:
    """What a sheet comes to in one maneuver."""

    maneuver: Maneuver
    dice: int
    defence: int


class ComboBuilder(Builder[ComboSheet]):
    def values(self, sheet: ComboSheet | None) -> dict[str, str]:
        sheet = sheet or ComboSheet(name="New", abilities=dict.fromkeys(ABILITIES, _STARTING_SCORE))
        values: dict[str, object] = {
            "role": "adversary" if sheet.is_adversary else "hero",
            "weapon": sheet.weapon,
            "health": sheet.health,
            "challenge": sheet.challenge if sheet.is_adversary else 1,
            **{f"abilities.{ability}": score for ability, score in sheet.abilities.items()},
            **{f"immune.{token}": 1 for token in sheet.immunities},
        }
        return {name: str(value) for name, value in values.items()}

    def data(self, form: Form) -> dict[str, object]:
        return {
            "abilities": {ability: form.text(f"abilities.{ability}") for ability in ABILITIES},
            "weapon": form.text("weapon"),
            "health": form.text("health"),
            "challenge": form.text("challenge") if form.text("role") == "adversary" else None,
            "immunities": [token for token in TOKENS if form.flag(f"immune.{token}")],
        }

    def fields(self, form: Form, sheet: ComboSheet | None) -> Markup:
        mean = parse_dice(sheet.weapon).mean if sheet else None
        return macro(_TEMPLATE, "fields", form, _LIMITS, mean, _aptitudes(sheet) if sheet else [])

    def card(self, sheet: ComboSheet) -> Markup:
        return macro(_TEMPLATE, "card", sheet, _aptitudes(sheet))

    def summary(self, sheet: ComboSheet) -> str:
        role = f"Adversary, CR {sheet.challenge}" if sheet.is_adversary else "Hero"
        immunities = [f"immune to {token.title()}" for token in sheet.immunities]
        return " · ".join([role, f"{sheet.health} health", f"weapon {sheet.weapon}", *immunities])

    def shortcuts(self) -> Mapping[str, Sequence[tuple[ComboSheet, int]]]:
        return {"Add the example party": [(hero, 1) for hero in PARTY]}


def _aptitudes(sheet: ComboSheet) -> list[Aptitude]:
    return [
        Aptitude(m, resolver.pool_size(m, sheet), resolver.target_number(m, sheet))
        for m in maneuvers(ComboRulings()).values()
    ]
