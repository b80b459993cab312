"""How Combo's maneuvers are held in a draft, and the lines that an outcome may have."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from fightcard.core.facts import capitalised, isolated
from fightcard.rulesets.combo.edition import MAX_KEY, MAX_MANEUVERS, RESERVED_KEYS
from fightcard.rulesets.combo.maneuvers import wording
from fightcard.rulesets.combo.maneuvers.model import (
    AUTHORS_MANEUVERS,
    COUNT_FIELDS,
    Effect,
    Maneuver,
    Outcome,
)
from fightcard.rulesets.combo.sheet import ABILITIES
from fightcard.rulesets.combo.tokens import MAX_TOKENS
from fightcard_web.shell.model_draft import Entry
from fightcard_web.ui.drafting.field import Field
from fightcard_web.ui.drafting.shapes import Group, Rows, Several, Text
from fightcard_web.ui.drafting.walker import shape_of

TOKENS = ("tokens",)
_PROCS_ONLY = {
    "weapons_per_token",
    "die_per_token",
    "damage_per_token",
    "heal_per_token",
    "backlash",
}
_FIRST_VALUES = {"die_per_token": 6, "heal": 4, "heal_per_step": 2}


@dataclass(frozen=True, kw_only=True)
class Maneuvers(Rows):
    """The maneuvers: a list in the draft, and in the edition the changes to the author's."""

    def drafted(self, value: Any, model: Mapping[str, Any]) -> Entry:
        return super().drafted([it | {"key": key} for key, it in value.items() if it], model)

    def parts(self, field: Field) -> Iterator[tuple[str, Field]]:
        """A maneuver keeps its key for good, and a new one's is made from its name."""
        taken = [row["key"].text.casefold() for row in field.rows]
        for row in field.rows:
            if not (key := row["key"].text):
                key = "_".join(re.findall(r"\w+", row["title"].text.casefold()))[: MAX_KEY - 5]
                key = f"{key}_{row.key}" if key in ("", *RESERVED_KEYS, *taken) else key
                taken.append(key)
            yield key, row

    def read(self, field: Field) -> object:
        maneuvers: dict[str, object] = dict.fromkeys(AUTHORS_MANEUVERS)
        for key, row in self.parts(field):
            maneuvers[key] = data = row.read() | ({"spends": []} if aims_at_all(row) else {})
            del data["key"]
        return maneuvers


def _maneuver() -> Group:
    effect, maneuver = shape_of(Effect), shape_of(Maneuver)
    for key in COUNT_FIELDS:
        effect = effect.adjusted(key, among=TOKENS)
    for outcome in Outcome:
        maneuver = maneuver.adjusted(outcome.value, fields=effect.fields, is_sparse=True)
    for key in ("pool", "defences"):
        maneuver = maneuver.adjusted(key, values=tuple((it, it.upper()) for it in ABILITIES))
    aims = tuple((aim, words.capitalize()) for aim, words in wording.AIMS.items())
    spends = Several(label="Spends", hint=maneuver.of("spends").hint, most=MAX_TOKENS)
    return (
        maneuver.having(key=Text(), spends=replace(spends, among=TOKENS))
        .adjusted("aim", values=aims)
        .adjusted("against", first=2)
        .adjusted("cost", among=TOKENS)
    )


MANEUVERS = Maneuvers(row=_maneuver(), most=MAX_MANEUVERS)


@dataclass(frozen=True, slots=True)
class Line:
    """One number of an outcome or a cost. It is in use while the draft has an entry for it."""

    field: Field
    label: str
    short: str
    """The line's label when it is among others under one heading."""
    first: int = 1


def aims_at_all(maneuver: Field) -> bool:
    return maneuver["aim"].text in ("all_foes", "all_allies")


def is_proc(maneuver: Field) -> bool:
    """Whether it spends tokens. One that aims at all does not, though its draft keeps them."""
    return bool(maneuver["spends"].read()) and not aims_at_all(maneuver)


def kind_of(maneuver: Field) -> str:
    if maneuver["aim"].text not in ("foe", "all_foes"):
        return "Support"
    return "Proc" if is_proc(maneuver) else "Setup"


def cost_lines(maneuver: Field) -> dict[str, list[Line]]:
    return {"The user takes": _token_lines(maneuver["cost"], "on the user")}


def outcome_lines(maneuver: Field, outcome: str) -> dict[str, list[Line]]:
    """All that an outcome may do, by heading."""
    lines: dict[str, list[Line]] = {"Damage and help": []}
    for key in Effect.model_fields:
        field = maneuver[outcome][key]
        label = field.shape.label
        if key in COUNT_FIELDS:
            lines[label] = _token_lines(field, label.lower())
        elif key not in _PROCS_ONLY or is_proc(maneuver):
            lines["Damage and help"].append(Line(field, label, label, _FIRST_VALUES.get(key, 1)))
    return lines


def _token_lines(counts: Field, where: str) -> list[Line]:
    names = {ref: capitalised(name) for ref, name in counts.names.items()}
    return [Line(counts.part(ref), f"{isolated(it)} {where}", it) for ref, it in names.items()]
