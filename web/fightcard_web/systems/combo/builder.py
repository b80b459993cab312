"""The builder for heroes and adversaries."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from fightcard.core.facts import isolated, listed
from fightcard.core.notation import parse_dice
from fightcard.rulesets.combo import resolver, wording
from fightcard.rulesets.combo.edition import ComboEdition
from fightcard.rulesets.combo.maneuvers import Maneuver
from fightcard.rulesets.combo.manifest import PARTY
from fightcard.rulesets.combo.sheet import (
    ABILITIES,
    MAX_ABILITY,
    MAX_CHALLENGE,
    MAX_HEALTH,
    USUAL_CHALLENGE,
    Ability,
    ComboSheet,
)
from fightcard.rulesets.combo.tokens import spelled, token_label
from fightcard_web.seam.builder import Builder
from fightcard_web.shell.form import Form
from fightcard_web.shell.rendering import macro

_TEMPLATE = "systems/combo/builder.html"
_LIMITS = {"ability": MAX_ABILITY, "health": MAX_HEALTH, "challenge": MAX_CHALLENGE}
_STARTING_SCORE = 2
_IMMUNE, _KNOWS = "immune.", "knows."


@dataclass(frozen=True, slots=True)
class Aptitude:
    """What a sheet comes to in one maneuver."""

    maneuver: Maneuver
    kind: str
    dice: int | None
    """Nothing, if the fighter does not know it."""
    pool: str
    defence: int
    defences: str


@dataclass(frozen=True, slots=True)
class Toggle:
    field: str
    label: str
    is_foreign: bool
    """It came with the sheet, from other rules. It stays until the player takes it off."""


class ComboBuilder(Builder[ComboSheet]):
    edition: ComboEdition

    def values(self, sheet: ComboSheet | None) -> dict[str, str]:
        sheet = sheet or ComboSheet(name="New", abilities=dict.fromkeys(ABILITIES, _STARTING_SCORE))
        known = self.edition.maneuvers if sheet.maneuvers is None else sheet.maneuvers
        values: dict[str, object] = {
            "role": "adversary" if sheet.is_adversary else "hero",
            "weapon": sheet.weapon,
            "health": sheet.health,
            "health_lost": sheet.health_lost,
            "challenge": sheet.challenge if sheet.is_adversary else USUAL_CHALLENGE,
            "maneuvers": "all" if sheet.maneuvers is None else "some",
            **{f"abilities.{ability}": score for ability, score in sheet.abilities.items()},
            **{_IMMUNE + spelled(token, self.edition.tokens): 1 for token in sheet.immunities},
            **{_KNOWS + (self.edition.key_of(key) or key): 1 for key in known},
        }
        return {name: str(value) for name, value in values.items()}

    def data(self, form: Form) -> dict[str, object]:
        knows_some = form.text("maneuvers") == "some"
        return {
            "abilities": {ability: form.text(f"abilities.{ability}") for ability in ABILITIES},
            "weapon": form.text("weapon"),
            "health": form.text("health"),
            "health_lost": form.text("health_lost", 0),
            "challenge": form.text("challenge") if form.text("role") == "adversary" else None,
            "immunities": _chosen(form, _IMMUNE, self.edition.tokens),
            "maneuvers": _chosen(form, _KNOWS, self.edition.maneuvers) if knows_some else None,
        }

    def field_of(self, form: Form, path: str) -> str:
        top = path.partition(".")[0]
        return top if top in ("immunities", "maneuvers") else path

    def fields(self, form: Form, sheet: ComboSheet | None) -> Markup:
        return macro(
            _TEMPLATE,
            "fields",
            form,
            _LIMITS,
            immunities=_toggles(form, _IMMUNE, self.edition.tokens, token_label),
            maneuvers=_toggles(form, _KNOWS, list(self.edition.maneuvers), self._title),
            hints={ability: self._uses_of(ability) for ability in ABILITIES},
            mean_damage=parse_dice(sheet.weapon).mean if sheet else None,
            table=self._table(sheet) if sheet else None,
        )

    def card(self, sheet: ComboSheet) -> Markup:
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


def _on_offer(form: Form, prefix: str, names: Iterable[str]) -> list[str]:
    """The edition's names, then any others that the sheet came with."""
    in_form = (field.removeprefix(prefix) for field in form.values if field.startswith(prefix))
    return list(dict.fromkeys([*names, *in_form]))


def _chosen(form: Form, prefix: str, names: Iterable[str]) -> list[str]:
    return [name for name in _on_offer(form, prefix, names) if form.flag(prefix + name)]


def _toggles(
    form: Form, prefix: str, names: Sequence[str], label: Callable[[str], str]
) -> list[Toggle]:
    return [
        Toggle(prefix + it, label(it), it not in names) for it in _on_offer(form, prefix, names)
    ]
