"""What was typed on a screen and not yet saved or sent.

A draft is stored under its screen's route, and belongs to the records whose ids are in that route.
"""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import ValidationError
from pydantic_core import from_json

from fightcard.core.models import Model
from fightcard.formats.json_text import compact
from fightcard.formats.records.versions import Json
from fightcard_web.saved.keys import APP, DRAFTS, PREFIXES, id_of
from fightcard_web.saved.repository import Repository

LONGEST_DRAFT = 200_000
"""The most characters in a draft. Each key press stores the whole draft again."""
MODEL_SLOT = "model"
"""The slot with the model that is being edited, as it is `now` and as it was at the `start`."""

_RECORD_ID = re.compile(r"(?:(?<=/)|(?<=/fight-))[0-9a-f]{16}\b")
"""A whole part of a route, or the fight whose edition is meant. A digest looks just like one."""


class _DraftFields(Model):
    version: Literal[1]
    updated: float = 0
    values: dict[str, str]
    initial: dict[str, str]
    slots: dict[str, object]
    is_shortened: bool = False


@dataclass(frozen=True, slots=True)
class Draft:
    values: Mapping[str, str]
    initial: Mapping[str, str]
    slots: Mapping[str, object]
    is_shortened: bool = False

    @classmethod
    def read(cls, data: object) -> "Draft | None":
        try:
            it = _DraftFields.model_validate(data)
        except ValidationError:
            return None
        return cls(it.values, it.initial, it.slots, it.is_shortened)

    @property
    def excerpt(self) -> str:
        """The longest thing that was typed, to know the draft by."""
        model = self.slots.get(MODEL_SLOT)
        begun = {text for *_, text in _texts_in([self.initial, _part(model, "start")])}
        typed = (it for *_, it in _texts_in([self.values, _part(model, "now")]) if it not in begun)
        return max((it for it in typed if " " in it.strip()), key=len, default="Unfinished work")

    def data(self) -> Json:
        fields = {"version": 1, "values": self.values, "initial": self.initial, "slots": self.slots}
        return fields | ({"is_shortened": True} if self.is_shortened else {})

    def with_blanks_from(self, other: "Draft") -> "Draft":
        """A copy with the other draft's text in each field that has never been touched here."""
        return replace(
            self, values={**other.values, **self.values}, slots={**other.slots, **self.slots}
        )

    def shortened(self, excess: int) -> "Draft":
        """A copy with the end of its longest text cut off, or without a still longer slot."""
        parts = {"values": self.values, "initial": self.initial, "slots": self.slots}
        entries = [(part, name, it) for part, held in parts.items() for name, it in held.items()]
        part, name, _ = max(entries, key=lambda entry: len(compact(entry)))
        kept = deepcopy(dict(parts[part]))
        is_model = (part, name) == ("slots", MODEL_SLOT)
        typed = kept if part == "values" else _part(kept[name], "now") if is_model else None
        if not _cut_longest_text(typed, excess):
            del kept[name]
        return replace(self, is_shortened=True, **{part: kept})  # type: ignore[arg-type]


class DraftStore:
    def __init__(self, repository: Repository) -> None:
        self._storage, self._bin = repository.storage, repository.bin

    def get(self, route: str) -> Draft | None:
        return _parsed(self._storage.get(DRAFTS + route) or "")

    def all(self) -> dict[str, Draft]:
        """Every draft by its route, apart from those of deleted records."""
        texts, binned = self._storage.items(DRAFTS), self._bin.ids() - self._stored_ids()
        found = ((key.removeprefix(DRAFTS), _parsed(text)) for key, text in sorted(texts.items()))
        return {route: it for route, it in found if it and binned.isdisjoint(ids_in(route))}

    def save(self, route: str, draft: Draft) -> Draft:
        """Store a draft and give what was stored, which is shortened if it was over the limit."""
        while len(text := compact(draft.data())) > LONGEST_DRAFT:
            draft = draft.shortened(len(text) - LONGEST_DRAFT)
        self._storage.set_uncounted(DRAFTS + route, text)
        return draft

    def remove(self, route: str) -> None:
        self._storage.remove(DRAFTS + route)

    def orphans(self) -> list[str]:
        """The routes of the drafts whose records are neither stored nor in the bin."""
        routes = [key.removeprefix(DRAFTS) for key in self._storage.keys(DRAFTS)]
        kept = self._stored_ids() | self._bin.ids() if any(map(ids_in, routes)) else set()
        return [route for route in routes if not kept.issuperset(ids_in(route))]

    def _stored_ids(self) -> set[str]:
        keys = self._storage.keys(APP)
        return {id_of(key) for key in keys if key.startswith(tuple(PREFIXES.values()))}


def ids_in(route: str) -> list[str]:
    return _RECORD_ID.findall(route)


def rerouted(route: str, ids: Mapping[str, str]) -> str:
    """A route with each record's id replaced by the one that an import has given it."""
    return _RECORD_ID.sub(lambda found: ids.get(found[0], found[0]), route)


def _part(model: object, key: str) -> object:
    return model.get(key) if isinstance(model, dict) else None


def _texts_in(data: object) -> Iterator[tuple[Any, str | int, str]]:
    """Each text within JSON data, after the dict or list that holds it and its key there."""
    if isinstance(data, dict | list):
        for key, it in data.items() if isinstance(data, dict) else enumerate(data):
            yield from [(data, key, it)] if isinstance(it, str) else _texts_in(it)


def _cut_longest_text(data: object, excess: int) -> bool:
    """Cut the longest text short. False if none is long enough to lose so many characters."""
    found = max(_texts_in(data), key=lambda it: len(compact(it[2])), default=None)
    if found is None:
        return False
    holder, key, text = found
    # An escape, such as a line feed's, takes more than one character.
    share = 1 - excess / len(compact(text))
    holder[key] = text[: max(0, int(len(text) * share) - 1)]
    return share > 0


def _parsed(text: str) -> Draft | None:
    try:
        return Draft.read(from_json(text))
    except ValueError:
        return None
