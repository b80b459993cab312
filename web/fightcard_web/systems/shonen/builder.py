"""The builders of both Shonen models."""

from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import quote, unquote

from markupsafe import Markup

from fightcard.core.facts import isolated
from fightcard.core.models import checked
from fightcard.core.notation import MAX_DICE, Dice
from fightcard.errors import Refusal
from fightcard.rulesets.shonen.editions import ModelOneEdition, ModelTwoEdition
from fightcard.rulesets.shonen.sheets import MAX_RATING, ModelOneSheet, ModelTwoSheet, style_label
from fightcard_web.seam.builder import Builder
from fightcard_web.shell.form import Form
from fightcard_web.shell.rendering import macro
from fightcard_web.systems.shonen.styles import Styles, beaten_by
from fightcard_web.ui import named_rows

_TEMPLATE = "systems/shonen/builder.html"
_PREFIX = "styles."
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

    def values(self, sheet: ModelTwoSheet | None) -> dict[str, str]:
        rated = sheet.styles if sheet else self._newcomer()
        ratings = dict.fromkeys(self.edition.labels, 0) | {s: r for s, r in rated.items() if r}
        return {_field(style): str(rating) for style, rating in ratings.items()}

    def data(self, form: Form) -> dict[str, object]:
        others = (style for style in self._others(form) if form.text(_field(style)) != "0")
        return {"styles": {s: form.text(_field(s), 0) for s in (*self.edition.labels, *others)}}

    def field_of(self, form: Form, path: str) -> str:
        return _field(path.removeprefix(_PREFIX)) if path.startswith(_PREFIX) else path

    def fields(self, form: Form, sheet: ModelTwoSheet | None) -> Markup:
        edition, labels, beats = self.edition, self.edition.labels, beaten_by(self.edition)
        groups = {
            group: [(_field(style), labels[style], _hint(style, beats)) for style in styles]
            for group, styles in edition.groups.items()
        }
        others = [(_field(style), style_label(style)) for style in self._others(form)]
        styles = Styles(edition, sheet) if sheet else None
        return macro(_TEMPLATE, "two_fields", form, edition, groups, others, MAX_RATING, styles)

    def card(self, sheet: ModelTwoSheet) -> Markup:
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

    def _others(self, form: Form) -> list[str]:
        known = self.edition.labels
        on_form = (name.removeprefix(_PREFIX) for name in form.values if name.startswith(_PREFIX))
        return [style for style in map(unquote, on_form) if style not in known]

    def _newcomer(self) -> dict[str, int]:
        """Someone who can fight as they stand: middling in every way, and with bare hands."""
        edition, groups = self.edition, self.edition.groups
        weapon = "unarmed" if "unarmed" in groups["weapon"] else groups["weapon"][0]
        wanted = {weapon: min(edition.die // 2, edition.max_rating)}
        wanted |= dict.fromkeys(groups["tactical"] + groups["physical"], edition.middling)
        return _within(edition.budget, wanted)


class ModelOneBuilder(Builder[ModelOneSheet]):
    edition: ModelOneEdition

    def values(self, sheet: ModelOneSheet | None) -> dict[str, str]:
        edition = self.edition
        if sheet:
            return named_rows.row_values(sheet.styles or dict.fromkeys(edition.styles, 0))
        wanted = dict.fromkeys(edition.styles, edition.middling)
        return named_rows.row_values(_within(edition.budget, wanted))

    def data(self, form: Form) -> dict[str, object]:
        if not named_rows.rows(form):
            raise Refusal("A fighter needs at least one Style.", "styles")
        return {"styles": named_rows.row_data(form)}

    def field_of(self, form: Form, path: str) -> str:
        return named_rows.row_field(form, path.removeprefix(_PREFIX)) or path

    def fields(self, form: Form, sheet: ModelOneSheet | None) -> Markup:
        rows = {row: self._row_dice(form, row) for row in named_rows.rows(form)}
        return macro(_TEMPLATE, "one_fields", form, self.edition, rows, MAX_DICE, sheet)

    def card(self, sheet: ModelOneSheet) -> Markup:
        return macro(_TEMPLATE, "one_card", self.edition, sheet)

    def summary(self, sheet: ModelOneSheet) -> str:
        style, dice = max(self.edition.pools(sheet).items(), key=lambda pool: pool[1].mean)
        return f"{isolated(style)} {dice}"

    def _row_dice(self, form: Form, row: str) -> Dice | None:
        """One row's dice, whatever is wrong with the others."""
        with suppress(Refusal):
            data = {"name": row, "styles": {row: form.text(f"{row}.value", 0)}}
            return self.edition.pools(checked(ModelOneSheet, data))[row]
        return None


def _field(style: str) -> str:
    """A field's name is also its element's id, which cannot hold a space."""
    return _PREFIX + quote(style, safe="")


def _hint(style: str, beats: Mapping[str, str]) -> str:
    wins = f" Beats {beats[style]}." if style in beats else ""
    return (_FLAVOURS.get(style, "") + wins).strip()


def _within(budget: int | None, wanted: Mapping[str, int]) -> dict[str, int]:
    """Deal out a budget a point at a time, until it is spent or each Style has what it wants."""
    levels = range(max(wanted.values()))
    points = [style for level in levels for style, rating in wanted.items() if rating > level]
    return {style: points[:budget].count(style) for style in wanted}
