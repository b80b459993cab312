"""A shelf over storage: it makes room for records, and keeps what could not be saved."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from fightcard.errors import Refusal
from fightcard.fight.header import new_id
from fightcard_web.saved.keys import BIN, DRAFTS
from fightcard_web.saved.storage import (
    SCREEN_KEY,
    KeyValue,
    StorageBlocked,
    StorageFull,
    first_lines_of,
    size_of,
)

T = TypeVar("T")
_Journal = list[tuple[str, str | None]]
"""Each key that has been changed so far, with what it held."""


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

    def keys(self, prefix: str) -> list[str]:
        return sorted({*(self._read(self._storage.keys, prefix) or ()), *self._in_memory(prefix)})

    def count(self, prefix: str) -> int:
        return len(self.keys(prefix))

    def items(self, prefix: str) -> dict[str, str]:
        return (self._read(self._storage.items, prefix) or {}) | self._in_memory(prefix)

    def first_lines(self, prefix: str) -> dict[str, str]:
        stored = self._read(self._storage.first_lines, prefix) or {}
        return stored | first_lines_of(self._in_memory(prefix))

    def set(self, key: str, text: str, *, in_place_of: Iterable[str] = ()) -> None:
        """Save a record. If room is short, the keys `in_place_of` are among the first to go."""
        self._step_aside()
        if not self._saved(key, text, self._spare(in_place_of)):
            self._unsaved[key] = _Unsaved(text, self._stored(key))
            return
        self._unsaved.pop(key, None)
        self.retry()

    def offer(self, key: str, text: str) -> bool:
        """Save something that is no record, if it fits without costing a record or a draft."""
        return self._saved(key, text, self._spare(drafts=False))

    def remove(self, key: str) -> None:
        self._unsaved.pop(key, None)
        with suppress(StorageBlocked):
            self._storage.remove(key)
        self.retry()

    def retry(self) -> None:
        self._step_aside()
        for key, unsaved in list(self._unsaved.items()):
            if self._saved(key, unsaved.text, self._spare()):
                del self._unsaved[key]

    def set_all(self, changes: Mapping[str, str | None]) -> None:
        """Make every change if the result fits, or refuse and make none. `None` removes a key."""
        written = {key: text for key, text in changes.items() if text is not None}
        removed = [key for key in changes if key not in written]
        before = {key: self._stored(key) for key in written}

        def growth(key: str) -> int:
            return size_of({key: written[key]}) - size_of({key: before[key] or ""})

        # What shrinks goes first, so that no step needs more room than the result does. Removals
        # wait until their room is needed, so that being cut off half-way loses the least.
        spare, journal, is_blocked = self._spare(removed), _Journal(), False
        try:
            for key in sorted(written, key=lambda key: growth(key) > 0):
                self._squeeze_in(key, written[key], spare, journal)
                journal.append((key, before[key]))
        except StorageFull:
            self._put_back(journal)
            raise Refusal(
                "There is not enough room in this browser, so nothing was changed."
            ) from None
        except StorageBlocked:
            self._blocked = is_blocked = True
        for key in changes:
            self._unsaved.pop(key, None)
        if is_blocked:
            self._unsaved |= {key: _Unsaved(written[key], self._stored(key)) for key in written}
        for key in removed:
            self.remove(key)

    def _spare(self, first: Iterable[str] = (), *, drafts: bool = True) -> Iterator[str]:
        """The keys that give way, in order. The bin's sort by age."""
        yield SCREEN_KEY
        yield from first
        yield from sorted(self._storage.keys(BIN))
        if drafts:
            yield from self._storage.keys(DRAFTS)

    def _saved(self, key: str, text: str, spare: Iterator[str]) -> bool:
        """Nothing gives way for a text that does not fit even then."""
        journal = _Journal()
        try:
            self._squeeze_in(key, text, spare, journal)
        except StorageBlocked:
            self._blocked = True
            return False
        except StorageFull:
            self._blocked = False
            self._put_back(journal)
            return False
        self._blocked = False
        return True

    def _squeeze_in(self, key: str, text: str, spare: Iterator[str], journal: _Journal) -> None:
        while True:
            try:
                return self._storage.set(key, text)
            except StorageFull:
                victim = next(spare, None)
                if victim is None:
                    raise
                journal.append((victim, self._storage.get(victim)))
                self._storage.remove(victim)

    def _put_back(self, journal: _Journal) -> None:
        # In reverse, each step returns to a size that has just fitted.
        for key, text in reversed(journal):
            try:
                if text is None:
                    self._storage.remove(key)
                else:
                    self._storage.set(key, text)
            except StorageFull:
                # Another tab has taken the room meanwhile.
                if text is not None and not key.startswith((SCREEN_KEY, BIN, DRAFTS)):
                    self._unsaved.setdefault(key, _Unsaved(text, self._stored(key)))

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

    def _step_aside(self) -> None:
        """Where another tab has saved over an unsaved record, ours becomes a second record."""
        for key, unsaved in list(self._unsaved.items()):
            if self._stored(key) not in (unsaved.replaces, None):
                del self._unsaved[key]
                self._unsaved[f"{key.rpartition(':')[0]}:{new_id()}"] = _Unsaved(unsaved.text, None)
