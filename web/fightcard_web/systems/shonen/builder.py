"""The builders of both Shonen models."""

from contextlib import suppress
from itertools import product

from markupsafe import Markup

from fightcard.analysis.pools import mean
from fightcard.core.choices import Choice
from fightcard.core.models import checked
from fightcard.core.notation import MAX_DICE, Dice
from fightcard.errors import Refusal
from fightcard.rulesets.shonen.model_two import pool_of
from fightcard.rulesets.shonen.sheets import (
    CLASSIC_STYLES,
    GROUPS,
    MAX_RATING,
    STYLES,
    ModelOneSheet,
    ModelTwoSheet,
)
from fightcard_web.seam.builder import Builder
from fightcard_web.shell.form import Form
from fightcard_web.shell.rendering import macro
from fightcard_web.ui import named_rows

_TEMPLATE = "systems/shonen/builder.html"
# A new character can fight as they stand: middling in every way, and with bare hands.
_NEWCOMER = dict.fromkeys(STYLES, 2) | dict.fromkeys(GROUPS["weapon"], 0) | {"unarmed": 3}
_CLASSIC_NEWCOMER = dict.fromkeys(CLASSIC_STYLES, 2)
HINTS = {
    "cunning": "Tricks and feints. Beats Rash.",
    "rash": "Charge in, hard. Beats Cautious.",
    "cautious": "Watch, then act. Beats Cunning.",
    "evasive": "Never get hit. Beats Forceful.",
    "forceful": "Heavy blows. Beats Quick.",
    "quick": "Fast jabs. Beats Evasive.",
    "blade": "Swords and knives, thrown too.",
    "projectile": "Bows and guns.",
    "unarmed": "Fists, feet, the whole body.",
    "magic": "Spells and enchantments.",
    "weird": "Any bizarre gimmick.",
}


def best_style(sheet: ModelTwoSheet, group: str) -> str:
    return max(GROUPS[group], key=lambda style: sheet.styles[style])


def pool_sizes(sheet: ModelTwoSheet) -> dict[tuple[str, str], int]:
    """The dice for each pair of a Tactical and a Physical Style."""
    return {
        (tactical, physical): len(pool_of(sheet, 0, _pick(sheet, tactical, physical)).dice)
        for tactical, physical in product(GROUPS["tactical"], GROUPS["physical"])
    }


def _pick(sheet: ModelTwoSheet, tactical: str, physical: str) -> Choice:
    weapon = best_style(sheet, "weapon")
    return Choice.of("styles", tactical=tactical, physical=physical, weapon=weapon)


class ModelTwoBuilder(Builder[ModelTwoSheet]):
    def values(self, sheet: ModelTwoSheet | None) -> dict[str, str]:
        styles = sheet.styles if sheet else _NEWCOMER
        return {f"styles.{style}": str(rating) for style, rating in styles.items()}

    def data(self, form: Form) -> dict[str, object]:
        return {"styles": {style: form.text(f"styles.{style}") for style in STYLES}}

    def fields(self, form: Form, sheet: ModelTwoSheet | None) -> Markup:
        meaning = self._meaning(sheet) if sheet else ""
        return macro(_TEMPLATE, "two_fields", form, GROUPS, HINTS, MAX_RATING, meaning)

    def card(self, sheet: ModelTwoSheet) -> Markup:
        return macro(_TEMPLATE, "two_card", sheet, GROUPS, MAX_RATING, self._meaning(sheet))

    def summary(self, sheet: ModelTwoSheet) -> str:
        best = (best_style(sheet, group) for group in GROUPS)
        return " · ".join(f"{style.title()} {sheet.styles[style]}" for style in best)

    def _meaning(self, sheet: ModelTwoSheet) -> Markup:
        best = _pick(sheet, best_style(sheet, "tactical"), best_style(sheet, "physical"))
        successes = mean(pool_of(sheet, 0, best))
        return macro(_TEMPLATE, "two_meaning", sheet, GROUPS, pool_sizes(sheet), best, successes)


class ModelOneBuilder(Builder[ModelOneSheet]):
    def values(self, sheet: ModelOneSheet | None) -> dict[str, str]:
        return named_rows.row_values(sheet.styles if sheet else _CLASSIC_NEWCOMER)

    def data(self, form: Form) -> dict[str, object]:
        if not named_rows.rows(form):
            raise Refusal("A fighter needs at least one Style.", "styles")
        return {"styles": named_rows.row_data(form)}

    def field_of(self, form: Form, path: str) -> str:
        return named_rows.row_field(form, path.removeprefix("styles.")) or path

    def fields(self, form: Form, sheet: ModelOneSheet | None) -> Markup:
        rows = {row: _row_dice(form, row) for row in named_rows.rows(form)}
        return macro(_TEMPLATE, "one_fields", form, rows, MAX_DICE, _points(sheet) if sheet else "")

    def card(self, sheet: ModelOneSheet) -> Markup:
        return macro(_TEMPLATE, "one_card", sheet, _points(sheet))

    def summary(self, sheet: ModelOneSheet) -> str:
        style = max(sheet.styles, key=lambda style: sheet.dice(style).mean)
        return f"{style} {sheet.dice(style)}"


def _row_dice(form: Form, row: str) -> Dice | None:
    """One row's dice, whatever is wrong with the others."""
    with suppress(Refusal):
        data = {"name": row, "styles": {row: form.text(f"{row}.value", 0)}}
        return checked(ModelOneSheet, data).dice(row)
    return None


def _points(sheet: ModelOneSheet) -> int:
    return sum(len(sheet.dice(style).sides) for style in sheet.styles)
