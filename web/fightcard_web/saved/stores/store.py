"""The stored records of one kind, each checked once for as long as its text stands."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from fightcard.errors import Refusal
from fightcard.fight.header import new_id
from fightcard.formats.records import Editable
from fightcard_web.saved.keys import record_data
from fightcard_web.saved.kinds import Kind, R, kind_of
from fightcard_web.saved.stores.buffered_storage import BufferedStorage


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A record that is damaged or comes from a newer version. It stays as it is."""

    key: str
    text: str
    reason: str


class Store(Generic[R]):
    def __init__(self, storage: BufferedStorage, kind: Kind[R]) -> None:
        self.kind = kind
        self._storage = storage
        self._checked: dict[str, tuple[str, R | Unreadable]] = {}

    def key(self, id: str) -> str:
        return self.kind.prefix + id

    def count(self) -> int:
        """How many records there are. It checks none of them, and so loads no system."""
        kind = self.kind
        return len(self._texts() if kind.shares_prefix else self._storage.keys(kind.prefix))

    def get(self, id: str) -> R | None:
        text = self._storage.get(self.key(id))
        found = None if text is None else self._record(self.key(id), text)
        return None if isinstance(found, Unreadable) else found

    def required(self, id: str) -> R:
        record = self.get(id)
        if record is None:
            raise Refusal(f"That {self.kind.name} is not on this device.")
        return record

    def all(self) -> list[R]:
        return [it for it in self._contents() if not isinstance(it, Unreadable)]

    def unreadable(self) -> list[Unreadable]:
        return [it for it in self._contents() if isinstance(it, Unreadable)]

    def id_for(self, id: str | None) -> str:
        """The id to save under: this one, unless that would overwrite an unreadable record."""
        if not id or (self._storage.get(self.key(id)) is not None and not self.get(id)):
            return new_id()
        return id

    def _texts(self) -> dict[str, str]:
        texts = self._storage.items(self.kind.prefix)
        if not self.kind.shares_prefix:
            return texts
        return {key: text for key, text in texts.items() if kind_of(key, text) is self.kind}

    def _contents(self) -> list[R | Unreadable]:
        return [self._record(*item) for item in sorted(self._texts().items())]

    def _record(self, key: str, text: str) -> R | Unreadable:
        if key not in self._checked or self._checked[key][0] != text:
            try:
                self._checked[key] = text, self.kind.read(record_data(key, text))
            except Refusal as refusal:
                self._checked[key] = text, Unreadable(key, text, str(refusal))
        return self._checked[key][1]


E = TypeVar("E", bound=Editable)


class EditableStore(Store[E]):
    def save(self, record: E) -> E:
        """Store it as the next state of the record that has its id."""
        record = record.succeeding(self.get(record.id))
        self.put(record)
        return record

    def put(self, record: E) -> None:
        """Store a record exactly as it is."""
        self._storage.set(self.key(record.id), record.text())
