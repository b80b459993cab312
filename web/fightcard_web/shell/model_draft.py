"""A model that is being edited, as a tree of what has been typed. `ui.drafting` gives it types."""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, TypeAlias

from fightcard_web.saved.drafts import MODEL_SLOT
from fightcard_web.shell.memory import DraftSlot

Entry: TypeAlias = Any
"""A field's text, a dict of entries by name, or a list of entries.

A removed row leaves `None` in its list, so that every other row keeps its name.
"""


@dataclass
class ModelDraft:
    """A model as typed. Each entry is named by its dotted path, such as `weapons.0.level`."""

    now: dict[str, Entry]
    start: dict[str, Entry]
    """The tree as it was when the edit began."""

    @classmethod
    def of(cls, tree: dict[str, Entry]) -> "ModelDraft":
        return cls(tree, deepcopy(tree))

    @property
    def is_edited(self) -> bool:
        return self.now != self.start

    def texts(self) -> list[str]:
        """Every field's text, in no particular order."""
        entries: list[Entry] = [self.now]
        for entry in entries:
            if type(entry) is dict:
                entries += entry.values()
            elif type(entry) is list:
                entries += entry
        return [it for it in entries if type(it) is str]

    def without(self, texts: Collection[str]) -> "ModelDraft":
        """A copy in which each field that holds one of these texts is blank."""
        return ModelDraft(_blanked(self.now, texts), self.start)

    def holds(self, name: str) -> bool:
        return name.partition(".")[0] in self.now

    def get(self, name: str) -> Entry:
        return _found(self.now, name)

    def at_start(self, name: str) -> Entry:
        return _found(self.start, name)

    def put(self, name: str, entry: Entry) -> None:
        """Set an entry, or remove it with `None`. A row that has been removed takes nothing."""
        *path, last = name.split(".")
        holder: Entry = self.now
        for key in path:
            holder = holder.setdefault(key, {}) if isinstance(holder, dict) else child(holder, key)
        if isinstance(holder, list):
            holder[int(last)] = entry
        elif holder is not None and entry is None:
            holder.pop(last, None)
        elif holder is not None:
            holder[last] = entry


MODEL = DraftSlot(MODEL_SLOT, ModelDraft, is_work=lambda draft: draft.is_edited)


def child(entry: Entry, key: str) -> Entry:
    if isinstance(entry, list):
        return entry[int(key)] if key.isdecimal() and int(key) < len(entry) else None
    return entry.get(key) if isinstance(entry, dict) else None


def _found(entry: Entry, name: str) -> Entry:
    for key in name.split("."):
        entry = child(entry, key)
    return entry


def _blanked(entry: Entry, texts: Collection[str]) -> Entry:
    if isinstance(entry, dict):
        return {key: _blanked(it, texts) for key, it in entry.items()}
    if isinstance(entry, list):
        return [_blanked(it, texts) for it in entry]
    return "" if entry in texts else entry
