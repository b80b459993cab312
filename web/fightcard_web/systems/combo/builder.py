"""The builder for heroes and adversaries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from markupsafe import Markup

from fightcard.core.facts import isolated, listed
from fightcard.core.typed.notation import parse_dice
from fightcard.rulesets.combo.edition import ComboEdition
from fightcard.rulesets.combo.maneuvers import wording
from fightcard.rulesets.combo.maneuvers.model import Maneuver
from fightcard.rulesets.combo.manifest import PARTY
from fightcard.rulesets.combo.play import resolver
from fightcard.rulesets.combo.sheet import (
    ABILITIES,
    USUAL_CHALLENGE,
    Ability,
    ComboSheet,
)
from fightcard.rulesets.combo.tokens import spelled, token_label
from fightcard_web.seam.builder import Builder
from fightcard_web.shell.rendering import macro
from fightcard_web.ui.drafting.field import Field
from fightcard_web.ui.drafting.shapes import FLAG, Group, Table

_TEMPLATE = "systems/combo/builder.html"
_STARTING_SCORE = 2


@dataclass(frozen=True, slots=True)
class Aptitude:
    """What a sheet comes to in one maneuver."""

    maneuver: Maneuver
    kind: str
    dice: int | None
    """The size of its pool, or nothing if the fighter does not know it."""
    pool: str
    defence: int
    defences: str


class ComboBuilder(Builder[ComboSheet]):
    edition: ComboEdition

    @cached_property
    def shape(self) -> Group:
        """Lists are flags by name, so one from other rules stays in view once it is taken off."""
        known = dict.fromkeys(self.edition.maneuvers, True)
        lists = super().shape.having(
            immunities=Table(value=FLAG, keys=self.edition.tokens),
            maneuvers=Table(value=FLAG, keys=tuple(known), default=known, is_optional=True),
        )
        return lists.adjusted("challenge", first=USUAL_CHALLENGE)

    def newcomer(self) -> dict[str, Any]:
        return {"abilities": dict.fromkeys(ABILITIES, _STARTING_SCORE), "maneuvers": None}

    def to_draft(self, sheet: ComboSheet) -> dict[str, Any]:
        edition, known = self.edition, sheet.maneuvers
        return super().to_draft(sheet) | {
            "immunities": {spelled(token, edition.tokens): True for token in sheet.immunities},
            "maneuvers": known and {edition.key_of(key) or key: True for key in known},
        }

    def from_draft(self, draft: Field) -> dict[str, Any]:
        data = super().from_draft(draft)
        for key in ("immunities", "maneuvers"):
            if data[key] is not None:
                data[key] = [name for name, is_on in data[key].items() if is_on]
        return data

    def fields(self, draft: Field, sheet: ComboSheet | None) -> Markup:
        return macro(
            _TEMPLATE,
            "fields",
            draft,
            token_label=token_label,
            maneuver_label=self._title,
            hints=self._hints,
            mean_damage=parse_dice(sheet.weapon).mean if sheet else None,
            table=self._table(sheet) if sheet else None,
        )

    def numbers_card(self, sheet: ComboSheet) -> Markup:
        immunities = ", ".join(map(token_label, sheet.immunities))
        known = None if sheet.maneuvers is None else ", ".join(map(self._title, sheet.maneuvers))
        return macro(_TEMPLATE, "card", sheet, immunities, known, self._table(sheet))

    def summary(self, sheet: ComboSheet) -> str:
        role = f"Adversary, CR {sheet.challenge}" if sheet.is_adversary else "Hero"
        immunities = [f"immune to {token_label(token)}" for token in sheet.immunities]
        health = f"{sheet.health_left} of {sheet.health}" if sheet.health_lost else sheet.health
        return " · ".join([role, f"{health} health", f"weapon {sheet.weapon}", *immunities])

    def on_side(self, sheet: ComboSheet, *, is_party: bool) -> ComboSheet:
        if is_party != sheet.is_adversary:
            return sheet
        return sheet.model_copy(update={"challenge": None if is_party else USUAL_CHALLENGE})

    def shortcuts(self) -> Mapping[str, Sequence[tuple[ComboSheet, int]]]:
        return {"Add the example party": [(hero, 1) for hero in PARTY]}

    def _title(self, name: str) -> str:
        key = self.edition.key_of(name)
        return self.edition.maneuvers[key].label if key else isolated(wording.title_of(name))

    @cached_property
    def _hints(self) -> dict[Ability, str]:
        return {ability: self._uses_of(ability) for ability in ABILITIES}

    def _uses_of(self, ability: Ability) -> str:
        maneuvers = self.edition.maneuvers.values()
        uses = {
            "Powers": [it.label for it in maneuvers if ability in it.pool],
            "Resists": [
                it.label for it in maneuvers if it.against is None and ability in it.defences
            ],
        }
        told = [f"{verb} {listed(titles)}." for verb, titles in uses.items() if titles]
        return " ".join(told) or "No maneuver uses it."

    def _table(self, sheet: ComboSheet) -> Markup:
        edition, fitted = self.edition, self.edition.fitted(sheet)
        aptitudes = [
            Aptitude(
                it,
                wording.kind_of(it),
                resolver.pool_size(it, sheet) if fitted.knows(key) else None,
                wording.pool_told(it),
                resolver.target_number(it, sheet),
                wording.defence_told(it) if it.against is None else "fixed",
            )
            for key, it in edition.maneuvers.items()
        ]
        successes = wording.successes_told(edition.success_from, edition.die)
        return macro(_TEMPLATE, "aptitude_table", aptitudes, edition.die, successes)
