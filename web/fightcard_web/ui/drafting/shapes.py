"""The types that a field may have: how each is held in a draft, and read back from it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self
from urllib.parse import unquote

from fightcard.core.facts import capitalised, isolated
from fightcard.core.models import clean_name
from fightcard.errors import Refusal
from fightcard_web.shell.model_draft import Entry
from fightcard_web.ui.drafting.field import (
    OWN_ROWS,
    Field,
    Shape,
    free_name,
    name_as_meant,
    reference,
    segment,
    switch_key,
)

HIGHEST = 999
_FIRST_GUESS = 20


@dataclass(frozen=True, kw_only=True)
class Text(Shape):
    control = "text"

    def drafted(self, value: Any, model: Mapping[str, Any]) -> Entry:
        return "" if value is None else str(value)

    def read(self, field: Field) -> object:
        return None if self.is_optional and not field.text.strip() else field.text


@dataclass(frozen=True, kw_only=True)
class ListedName(Text):
    """A row of a list of names."""

    def read(self, field: Field) -> object:
        return name_as_meant(field.text, field.draft.at_start(field.name))


@dataclass(frozen=True, kw_only=True)
class _Switchable(Shape):
    @property
    def has_switch(self) -> bool:
        return self.is_optional


@dataclass(frozen=True, kw_only=True)
class Number(_Switchable):
    control = "number"
    low: int = 0
    high: int = HIGHEST
    first: int = _FIRST_GUESS
    """Where the stepper of a number that was not set begins, if it may be 0."""

    def drafted(self, value: Any, model: Mapping[str, Any]) -> Entry:
        first = self.low if self.low > 0 else min(self.high, self.first)
        return str(first if value is None else value)

    def read(self, field: Field) -> object:
        """The whole number, or else the text, which the model refuses or reads as dice."""
        try:
            return int(field.text.replace("−", "-")[:100])
        except ValueError:
            return field.text


@dataclass(frozen=True, kw_only=True)
class Choice(Shape):
    """One of some fixed values, or of the names that it is `among`."""

    control = "choice"
    values: tuple[tuple[object, str], ...] = ()
    """The fixed values, each with its label."""

    def options(self, field: Field) -> list[tuple[str, str]]:
        """The entry and the label of each chip."""
        fixed = [(_text_of(value), label) for value, label in self.values]
        named = [(ref, capitalised(name) or "Unnamed") for ref, name in field.names.items()]
        return fixed + named

    def drafted(self, value: Any, model: Mapping[str, Any]) -> Entry:
        if value is None:
            return ""
        return _reference_to(value, self.among, model) if self.among else _text_of(value)

    def read(self, field: Field) -> object:
        meanings = self._meanings(field)
        if field.text not in meanings and not self.is_optional:
            raise Refusal(f"{self.label}: choose one.", field.name)
        return meanings.get(field.text)

    def _meanings(self, field: Field) -> dict[str, object]:
        return self._fixed | field.names if self.among else self._fixed

    @cached_property
    def _fixed(self) -> dict[str, object]:
        return {_text_of(value): value for value, _ in self.values}


FLAG = Choice(values=((False, "No"), (True, "Yes")), default=False)


@dataclass(frozen=True, kw_only=True)
class Several(Choice):
    """Any number of what a `Choice` is one of, in the order chosen."""

    control = "several"
    least: int = 0
    most: int = HIGHEST

    def drafted(self, value: Any, model: Mapping[str, Any]) -> Entry:
        return [Choice.drafted(self, it, model) for it in value or ()]

    def read(self, field: Field) -> object:
        meanings = self._meanings(field) if field.entry else {}
        chosen = [meanings[it] for it in field.entry or () if it in meanings]
        if len(chosen) < self.least:
            raise Refusal(f"{self.label}: choose at least {self.least}.", field.name)
        return chosen


@dataclass(frozen=True, kw_only=True)
class Group(_Switchable):
    """A model's fields."""

    control = "group"
    fields: Mapping[str, Shape]
    is_sparse: bool = False
    """Whether a number or a choice has no entry while it is left at its default."""

    def having(self, **fields: Shape) -> Self:
        return replace(self, fields={**self.fields, **fields})

    def adjusted(self, key: str, **changes: Any) -> Self:
        return self.having(**{key: replace(self.fields[key], **changes)})

    def of(self, key: str) -> Shape:
        return self.fields[key]

    def tree(self, model: Mapping[str, Any]) -> dict[str, Entry]:
        """The draft of a whole model, from its JSON data."""
        return dict(self.drafted(model, model))

    def drafted(self, value: Any, model: Mapping[str, Any]) -> Entry:
        entries: dict[str, Entry] = {}
        for key, shape in self.fields.items():
            part = (value or {}).get(key, shape.default)
            if shape.has_switch:
                entries[switch_key(key)] = _text_of(part is not None)
                part = shape.default if part is None else part
            if not (self.is_sparse and part == shape.default and isinstance(part, int)):
                entries[key] = shape.drafted(part, model)
        return entries

    def parts(self, field: Field) -> Iterator[tuple[str, Field]]:
        in_use = (field.entry or {}) if self.is_sparse else self.fields
        return ((key, field.part(key)) for key in self.fields if key in in_use)

    def read(self, field: Field) -> object:
        return {key: part.read() for key, part in self.parts(field)}


@dataclass(frozen=True, kw_only=True)
class Rows(_Switchable):
    """A list, to which the user adds rows."""

    control = "rows"
    row: Shape
    most: int = HIGHEST

    @property
    def noun(self) -> str:
        """What one row is called."""
        return (self.label if " " in self.label else self.label.lower()).removesuffix("s")

    def new_name(self, field: Field) -> str:
        return free_name(f"New {self.noun}", (row.text for row in field.rows))

    def of(self, key: str) -> Shape:
        return self.row

    def drafted(self, value: Any, model: Mapping[str, Any]) -> Entry:
        return [self.row.drafted(it, model) for it in value or ()]

    def parts(self, field: Field) -> Iterator[tuple[str, Field]]:
        return ((str(place), row) for place, row in enumerate(field.rows))

    def read(self, field: Field) -> object:
        return [row.read() for row in field.rows]


@dataclass(frozen=True, kw_only=True)
class Table(_Switchable):
    """A value for each of some names: fixed ones, those that it is `among`, or the user's own."""

    control = "table"
    value: Shape
    keys: tuple[str, ...] = ()
    """The names that it always has."""
    has_own_rows: bool = False
    """Whether other names are rows to rename or remove. A row's `was` is its first name."""

    def of(self, key: str) -> Shape:
        return self._own_rows if key == OWN_ROWS else self.value

    @cached_property
    def _own_rows(self) -> Rows:
        return Rows(row=Group(fields={"name": Text(), "was": Text(), "value": self.value}))

    def drafted(self, value: Any, model: Mapping[str, Any]) -> Entry:
        values = dict.fromkeys(self.keys, self.value.default) | dict(value or {})
        entries: dict[str, Entry] = {OWN_ROWS: []} if self.has_own_rows else {}
        for name, it in values.items():
            entry = self.value.drafted(it, model)
            if self.among:
                entries[_reference_to(name, self.among, model)] = entry
            elif self.has_own_rows and name not in self.keys:
                entries[OWN_ROWS].append({"name": name, "was": name, "value": entry})
            else:
                entries[segment(name)] = entry
        return entries

    def parts(self, field: Field) -> Iterator[tuple[str, Field]]:
        entries = field.entry or {}
        if self.among and entries:
            names = field.names
            yield from ((names[ref], field.part(ref)) for ref in names if ref in entries)
        else:
            yield from ((unquote(key), field.part(key)) for key in entries if key != OWN_ROWS)
        if self.has_own_rows:
            for row in field.own_rows.rows:
                yield " ".join(row["name"].text.split()), row["value"]

    def read(self, field: Field) -> object:
        if not field.entry:
            return {}
        if self.has_own_rows:
            self._check_own_names(field)
        return {name: part.read() for name, part in self.parts(field)}

    def _check_own_names(self, field: Field) -> None:
        """Refuse two rows with one name, since the model would see only the second."""
        taken = {key.lower() for key in self.keys}
        for row in field.own_rows.rows:
            try:
                name = clean_name(row["name"].text)
            except ValueError as error:
                raise Refusal(f"The name {error}.", row["name"].name) from None
            if name.lower() in taken:
                raise Refusal(f"“{isolated(name)}” is listed twice.", row["name"].name)
            taken.add(name.lower())


def _text_of(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def _reference_to(name: str, lists: tuple[str, ...], model: Mapping[str, Any]) -> str:
    rows = (
        reference(key, place)
        for key in lists
        for place, listed in enumerate(model.get(key, ()))
        if listed is not None and listed.lower() == name.lower()
    )
    return next(rows, "")
