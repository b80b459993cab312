"""One maneuver in the editor's form: its fields, and the data that they amount to."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from fightcard.core.facts import isolated
from fightcard.core.models import field_label
from fightcard.errors import Refusal
from fightcard.rulesets.combo.edition import MAX_KEY, RESERVED_KEYS
from fightcard.rulesets.combo.maneuvers import COUNT_FIELDS, Effect, Maneuver, Outcome
from fightcard.rulesets.combo.tokens import MAX_STACK
from fightcard_web.seam.editor import Kind, controls
from fightcard_web.seam.editor_names import listed, names_in, picked, written_names
from fightcard_web.shell.form import Form

_NUMBERS = tuple(controls(Effect))
_PROCS_ONLY = {
    "weapons_per_token",
    "die_per_token",
    "damage_per_token",
    "heal_per_token",
    "backlash",
}
_FIRST_VALUES = {"die_per_token": 6, "heal": 4, "heal_per_step": 2}


@dataclass(frozen=True, slots=True)
class Line:
    """One number of an outcome or a cost. It is in use while the form has its field."""

    field: str
    label: str
    low: int
    high: int
    first: int = 1
    hint: str = ""
    is_flag: bool = False
    short: str = ""
    """Its label among others under one heading."""


def maneuver_values(row: str, maneuver: Maneuver, tokens: Mapping[str, str]) -> dict[str, str]:
    """`tokens` has each token's row."""
    values: dict[str, object] = {
        "aim": maneuver.aim,
        "pool": " ".join(maneuver.pool),
        "defences": " ".join(maneuver.defences),
        "fixed": int(maneuver.against is not None),
        "against": 2 if maneuver.against is None else maneuver.against,
        "spends": " ".join(tokens[it] for it in maneuver.spends),
    }
    values |= {f"cost.{tokens[it]}": n for it, n in maneuver.cost.items()}
    for outcome in Outcome:
        for key, value in maneuver.effect(outcome):
            if key in COUNT_FIELDS:
                values |= {f"{outcome}.{key}.{tokens[it]}": n for it, n in value.items()}
            elif value:
                values[f"{outcome}.{key}"] = int(value)
    return {f"{row}.{key}": str(value) for key, value in values.items()}


def maneuver_keys(form: Form) -> dict[str, str]:
    """By row. A maneuver keeps its key for good, and a new one's is made from its name."""
    keys = {row: form.text(f"{row}.key") for row in listed(form, "maneuvers")}
    for row in [row for row, key in keys.items() if not key]:
        key = "_".join(re.findall(r"\w+", form.text(row).casefold()))[: MAX_KEY - 5]
        if key in ("", *RESERVED_KEYS, *map(str.casefold, keys.values())):
            key = f"{key}_{row.rpartition('.')[2]}"
        keys[row] = key
    return keys


class ManeuverDraft:
    def __init__(self, form: Form, row: str) -> None:
        self.form, self.row = form, row
        self.title = form.text(row)

    @property
    def is_proc(self) -> bool:
        return bool(picked(self.form, f"{self.row}.spends", names_in(self.form, "tokens")))

    @property
    def kind(self) -> str:
        if self.form.text(f"{self.row}.aim") != "foe":
            return "Support"
        return "Proc" if self.is_proc else "Setup"

    @property
    def is_at_fault(self) -> bool:
        return any(f"{it}.".startswith(f"{self.row}.") for it in self.form.problems)

    def cost_lines(self) -> dict[str, list[Line]]:
        return {"The user takes": list(self._token_lines("cost", "on the user"))}

    def outcome_lines(self, outcome: str) -> dict[str, list[Line]]:
        """All that an outcome may do, by heading."""
        numbers = [
            Line(
                f"{self.row}.{outcome}.{it.key}",
                it.label,
                it.low,
                it.high,
                _FIRST_VALUES.get(it.key, 1),
                it.hint,
                it.kind is Kind.FLAG,
            )
            for it in _NUMBERS
            if self.is_proc or it.key not in _PROCS_ONLY
        ]
        lines = {"Damage and help": numbers}
        for key in COUNT_FIELDS:
            heading = field_label(Effect, key)
            lines[heading] = list(self._token_lines(f"{outcome}.{key}", heading.lower()))
        return lines

    def data(self, tokens: Mapping[str, str]) -> dict[str, object]:
        """`tokens` has each token's name by its row."""
        form, row = self.form, self.row
        if not listed(form, f"{row}.pool"):
            raise Refusal(
                f"{isolated(self.title)} needs an ability or two for its pool.", f"{row}.pool"
            )
        is_fixed = form.flag(f"{row}.fixed")
        data: dict[str, object] = {
            "title": self.title,
            "aim": form.text(f"{row}.aim"),
            "pool": listed(form, f"{row}.pool"),
            "defences": listed(form, f"{row}.defences"),
            "against": form.required_number(f"{row}.against", "The number") if is_fixed else None,
            "spends": picked(form, f"{row}.spends", tokens),
            "cost": self._counts("cost", tokens),
        }
        for outcome in Outcome:
            numbers = {it.key: self._number(f"{outcome}.{it.key}", it.label) for it in _NUMBERS}
            counts = {key: self._counts(f"{outcome}.{key}", tokens) for key in COUNT_FIELDS}
            data[outcome.value] = numbers | counts
        return data

    def field_of(self, path: str) -> str:
        """For a path within the maneuver."""
        if path in ("", "title"):
            return self.row
        for token_row, token in written_names(self.form, "tokens").items():
            if (start := path.removesuffix(f".{token}")).endswith(("cost", *COUNT_FIELDS)):
                path = f"{start}.{token_row}" if start != path else path
        return f"{self.row}.{path}"

    def _token_lines(self, path: str, where: str) -> Iterator[Line]:
        for row, name in names_in(self.form, "tokens").items():
            field = f"{self.row}.{path}.{row}"
            yield Line(field, f"{isolated(name)} {where}", -MAX_STACK, MAX_STACK, short=name)

    def _counts(self, path: str, tokens: Mapping[str, str]) -> dict[str, int]:
        used = (row for row in tokens if f"{self.row}.{path}.{row}" in self.form.values)
        return {tokens[row]: self._number(f"{path}.{row}", "A count of tokens") for row in used}

    def _number(self, path: str, label: str) -> int:
        return self.form.required_number(f"{self.row}.{path}", label)
