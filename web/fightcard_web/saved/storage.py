"""Text under keys, as in localStorage, and a shelf over it that keeps what could not be saved."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol, TypeVar

from fightcard.errors import Refusal
from fightcard.fight.header import new_id

T = TypeVar("T")

SCREEN_KEY = "fightcard:screen"
"""A copy of the last screen. It is the first thing to go when room is short."""

SMALLEST_QUOTA = 5 * 2**20 // 2
"""Safari's 5 MB, at two bytes a character. Chromium and Firefox hold twice as much."""


class StorageError(Exception):
    trouble: str


class StorageFull(StorageError):
    trouble = "Not saved: storage is full. Export, then delete old fights."


class StorageBlocked(StorageError):
    trouble = "Not saved: storage is blocked, so nothing will be kept."


class KeyValue(Protocol):
    """Any method may raise `StorageBlocked`, and `set` may raise `StorageFull`."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def keys(self, prefix: str) -> list[str]: ...

    def items(self, prefix: str) -> dict[str, str]: ...

    def first_lines(self, prefix: str) -> dict[str, str]:
        """Like `items`, with each text up to its first line feed."""


def size_of(items: Mapping[str, str]) -> int:
    """In UTF-16 code units, as browsers count."""
    return sum(
        len((key + text).encode("utf-16-le", "surrogatepass")) // 2 for key, text in items.items()
    )


class MemoryStorage:
    """A `KeyValue` for running outside a browser."""

    def __init__(self, quota: int | None = None) -> None:
        self.texts: dict[str, str] = {}
        self.quota = quota

    def get(self, key: str) -> str | None:
        return self.texts.get(key)

    def set(self, key: str, text: str) -> None:
        if self.quota is not None and size_of(self.texts | {key: text}) > self.quota:
            raise StorageFull
        self.texts[key] = text

    def remove(self, key: str) -> None:
        self.texts.pop(key, None)

    def keys(self, prefix: str) -> list[str]:
        return list(self.items(prefix))

    def items(self, prefix: str) -> dict[str, str]:
        return {key: text for key, text in self.texts.items() if key.startswith(prefix)}

    def first_lines(self, prefix: str) -> dict[str, str]:
        return _first_lines(self.items(prefix))


def _first_lines(items: Mapping[str, str]) -> dict[str, str]:
    return {key: text.partition("\n")[0] for key, text in items.items()}


@dataclass(frozen=True, slots=True)
class _Unsaved:
    text: str
    replaces: str | None
    """What storage held when this tab began to run ahead of it."""


class Shelf:
    """Storage that never fails: what it refuses stays in memory, and is tried at each write."""

    def __init__(self, storage: KeyValue) -> None:
        self._storage = storage
        self._unsaved: dict[str, _Unsaved] = {}
        self._blocked = False

    @property
    def trouble(self) -> str | None:
        if self._blocked:
            return StorageBlocked.trouble
        return StorageFull.trouble if self._unsaved else None

    def get(self, key: str) -> str | None:
        self._step_aside()
        return self._unsaved[key].text if key in self._unsaved else self._stored(key)

    def count(self, prefix: str) -> int:
        return len({*(self._read(self._storage.keys, prefix) or ()), *self._in_memory(prefix)})

    def items(self, prefix: str) -> dict[str, str]:
        return (self._read(self._storage.items, prefix) or {}) | self._in_memory(prefix)

    def first_lines(self, prefix: str) -> dict[str, str]:
        stored = self._read(self._storage.first_lines, prefix) or {}
        return stored | _first_lines(self._in_memory(prefix))

    def set(self, key: str, text: str) -> None:
        self._step_aside()
        if not self._saved(key, text):
            self._unsaved[key] = _Unsaved(text, self._stored(key))
            return
        self._unsaved.pop(key, None)
        self.retry()

    def remove(self, key: str) -> None:
        self._unsaved.pop(key, None)
        with suppress(StorageBlocked):
            self._storage.remove(key)
        self.retry()

    def retry(self) -> None:
        self._step_aside()
        for key, unsaved in list(self._unsaved.items()):
            if self._saved(key, unsaved.text):
                del self._unsaved[key]

    def set_all(self, changes: Mapping[str, str | None]) -> None:
        """Make every change or refuse and make none. `None` removes a key."""
        written = {key: text for key, text in changes.items() if text is not None}
        before: dict[str, str | None] = {}
        for key, text in written.items():
            old = self._stored(key)
            if self._saved(key, text):
                before[key] = old
            elif self._blocked:
                self._unsaved[key] = _Unsaved(text, old)
            else:
                self._put_back(before)
                raise Refusal("There is not enough room in this browser, so nothing was changed.")
        for key in before:
            self._unsaved.pop(key, None)
        # Removals come last, so that being cut off half-way loses nothing.
        for key in changes.keys() - written.keys():
            self.remove(key)

    def _put_back(self, before: Mapping[str, str | None]) -> None:
        # In reverse, each step returns to a size that has just fitted.
        for key, text in reversed(list(before.items())):
            if text is None:
                self._storage.remove(key)
            else:
                self._storage.set(key, text)

    def _in_memory(self, prefix: str) -> dict[str, str]:
        self._step_aside()
        return {key: it.text for key, it in self._unsaved.items() if key.startswith(prefix)}

    def _stored(self, key: str) -> str | None:
        return self._read(self._storage.get, key)

    def _read(self, method: Callable[[str], T], key: str) -> T | None:
        try:
            return method(key)
        except StorageBlocked:
            self._blocked = True
            return None

    def _saved(self, key: str, text: str) -> bool:
        try:
            try:
                self._storage.set(key, text)
            except StorageFull:
                self._storage.remove(SCREEN_KEY)
                self._storage.set(key, text)
        except StorageError as error:
            self._blocked = isinstance(error, StorageBlocked)
            return False
        self._blocked = False
        return True

    def _step_aside(self) -> None:
        """Where another tab has saved over an unsaved record, ours becomes a second record."""
        for key, unsaved in list(self._unsaved.items()):
            if self._stored(key) not in (unsaved.replaces, None):
                del self._unsaved[key]
                self._unsaved[f"{key.rpartition(':')[0]}:{new_id()}"] = _Unsaved(unsaved.text, None)
