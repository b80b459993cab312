"""The builders of both Shonen models."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

from markupsafe import Markup

from fightcard.core.facts import isolated
from fightcard.core.models import checked
from fightcard.core.typed.notation import MAX_DICE, Dice
from fightcard.errors import Refusal
from fightcard.rulesets.shonen.editions import ModelOneEdition, ModelTwoEdition
from fightcard.rulesets.shonen.sheets import ModelOneSheet, ModelTwoSheet, style_label
from fightcard_web.seam.builder import Builder
from fightcard_web.shell.rendering import macro
from fightcard_web.systems.shonen.styles import Styles, beaten_by
from fightcard_web.ui.drafting.field import Field
from fightcard_web.ui.drafting.shapes import Group, Number

_TEMPLATE = "systems/shonen/builder.html"
_FLAVOURS = {
    "cunning": "Tricks and feints.",
    "rash": "Charge in, hard.",
    "cautious": "Watch, then act.",
    "evasive": "Never get hit.",
    "forceful": "Heavy blows.",
    "quick": "Fast jabs.",
    "blade": "Swords and knives, thrown too.",
    "projectile": "Bows and guns.",
    "unarmed": "Fists, feet, the whole body.",
    "magic": "Spells and enchantments.",
    "weird": "Any bizarre gimmick.",
}


class ModelTwoBuilder(Builder[ModelTwoSheet]):
    """Ratings that the edition has no Style for stay on the form, and so on the sheet."""

    edition: ModelTwoEdition

    @cached_property
    def shape(self) -> Group:
        return super().shape.adjusted("styles", keys=tuple(self.edition.labels))

    def newcomer(self) -> dict[str, Any]:
        """Someone who can fight as they stand: middling in every way, and with bare hands."""
        edition, groups = self.edition, self.edition.groups
        weapon = "unarmed" if "unarmed" in groups["weapon"] else groups["weapon"][0]
        wanted = {weapon: min(edition.die // 2, edition.max_rating)}
        wanted |= dict.fromkeys(groups["tactical"] + groups["physical"], edition.middling)
        return {"styles": _within(edition.budget, wanted)}

    def to_draft(self, sheet: ModelTwoSheet) -> dict[str, Any]:
        return self._without_unrated_others(super().to_draft(sheet))

    def from_draft(self, draft: Field) -> dict[str, Any]:
        return self._without_unrated_others(super().from_draft(draft))

    def fields(self, draft: Field, sheet: ModelTwoSheet | None) -> Markup:
        edition, labels, beats = self.edition, self.edition.labels, beaten_by(self.edition)
        ratings = dict(draft["styles"].parts)
        groups = {
            group: [(ratings[style], labels[style], _hint(style, beats)) for style in styles]
            for group, styles in edition.groups.items()
        }
        others = [(it, style_label(style)) for style, it in ratings.items() if style not in labels]
        styles = Styles(edition, sheet) if sheet else None
        return macro(_TEMPLATE, "two_fields", draft.form, edition, groups, others, styles)

    def numbers_card(self, sheet: ModelTwoSheet) -> Markup:
        styles = Styles(self.edition, sheet)
        others = {
            style_label(style): rating
            for style, rating in sheet.styles.items()
            if rating and style not in styles.labels
        }
        return macro(_TEMPLATE, "two_card", styles, others)

    def summary(self, sheet: ModelTwoSheet) -> str:
        styles = Styles(self.edition, sheet)
        return " · ".join(f"{styles.labels[s]} {styles.ratings[s]}" for s in styles.best.values())

    def _without_unrated_others(self, data: dict[str, Any]) -> dict[str, Any]:
        known = self.edition.labels
        return data | {"styles": {s: n for s, n in data["styles"].items() if n != 0 or s in known}}


class ModelOneBuilder(Builder[ModelOneSheet]):
    edition: ModelOneEdition

    @cached_property
    def shape(self) -> Group:
        rating = Number(high=MAX_DICE, default=0)
        return super().shape.adjusted("styles", value=rating, has_own_rows=True)

    def newcomer(self) -> dict[str, Any]:
        wanted = dict.fromkeys(self.edition.styles, self.edition.middling)
        return {"styles": _within(self.edition.budget, wanted)}

    def to_draft(self, sheet: ModelOneSheet) -> dict[str, Any]:
        return super().to_draft(sheet) | {
            "styles": sheet.styles or dict.fromkeys(self.edition.styles, 0)
        }

    def from_draft(self, draft: Field) -> dict[str, Any]:
        if not draft["styles"].parts:
            raise Refusal("A fighter needs at least one Style.", "styles")
        return super().from_draft(draft)

    def fields(self, draft: Field, sheet: ModelOneSheet | None) -> Markup:
        own = draft["styles"].own_rows
        rows = [(row, _dice(row["value"].text, self.edition.die)) for row in own.rows]
        return macro(_TEMPLATE, "one_fields", own, self.edition, rows, sheet)

    def numbers_card(self, sheet: ModelOneSheet) -> Markup:
        return macro(_TEMPLATE, "one_card", self.edition, sheet)

    def summary(self, sheet: ModelOneSheet) -> str:
        style, dice = max(self.edition.pools(sheet).items(), key=lambda pool: pool[1].mean)
        return f"{isolated(style)} {dice}"


@lru_cache(maxsize=64)
def _dice(rating: str, die: int) -> Dice | None:
    """One row's dice, whatever is wrong with the others."""
    with suppress(Refusal):
        sheet = checked(ModelOneSheet, {"name": "Anyone", "styles": {"Any": rating}})
        return ModelOneEdition(die=die).dice(sheet.styles["Any"])
    return None


def _hint(style: str, beats: Mapping[str, str]) -> str:
    wins = f" Beats {beats[style]}." if style in beats else ""
    return (_FLAVOURS.get(style, "") + wins).strip()


def _within(budget: int | None, wanted: Mapping[str, int]) -> dict[str, int]:
    """Deal out a budget a point at a time, until it is spent or each Style has what it wants."""
    levels = range(max(wanted.values()))
    points = [style for level in levels for style, rating in wanted.items() if rating > level]
    return {style: points[:budget].count(style) for style in wanted}
