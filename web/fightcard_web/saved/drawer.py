"""All the stored records of one kind, each checked once for as long as its text stands."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from fightcard.errors import Refusal
from fightcard.fight.header import new_id
from fightcard_web.saved.keys import record_data
from fightcard_web.saved.shelf import Shelf

Record = TypeVar("Record")


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A record that is damaged or comes from a newer version. It stays as it is."""

    key: str
    text: str
    reason: str


class Drawer(Generic[Record]):
    def __init__(self, shelf: Shelf, prefix: str, read: Callable[[object], Record]) -> None:
        self._shelf = shelf
        self._prefix = prefix
        self._read = read
        self._checked: dict[str, tuple[str, Record | Unreadable]] = {}

    def get(self, id: str) -> Record | None:
        text = self._shelf.get(self._prefix + id)
        found = None if text is None else self._record(self._prefix + id, text)
        return None if isinstance(found, Unreadable) else found

    def all(self) -> list[Record]:
        return [it for it in self._contents() if not isinstance(it, Unreadable)]

    def unreadable(self) -> list[Unreadable]:
        return [it for it in self._contents() if isinstance(it, Unreadable)]

    def id_for(self, id: str | None) -> str:
        """The id to save under: this one, unless that would overwrite an unreadable record."""
        if not id or (self._shelf.get(self._prefix + id) is not None and not self.get(id)):
            return new_id()
        return id

    def _contents(self) -> list[Record | Unreadable]:
        return [self._record(*item) for item in sorted(self._shelf.items(self._prefix).items())]

    def _record(self, key: str, text: str) -> Record | Unreadable:
        if key not in self._checked or self._checked[key][0] != text:
            try:
                self._checked[key] = text, self._read(record_data(key, text))
            except Refusal as refusal:
                self._checked[key] = text, Unreadable(key, text, str(refusal))
        return self._checked[key][1]
