"""A buffer in front of storage: it makes room, and keeps in memory what could not be saved."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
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
    size_of,
)

T = TypeVar("T")
Changes = dict[str, str | None]
"""New texts by key. `None` removes a key."""
_Journal = list[tuple[str, str | None]]
"""Each key that has been changed so far, with what it held."""


@dataclass(frozen=True, slots=True)
class _Unsaved:
    text: str | None
    replaces: str | None
    """What storage held when this tab began to run ahead of it."""


class BufferedStorage:
    """Storage that never fails: what it refuses stays in memory, and is tried at each write."""

    def __init__(self, storage: KeyValue) -> None:
        self._storage = storage
        self._unsaved: list[dict[str, _Unsaved]] = []
        """Batches of changes, each to be saved whole. No two share a key."""
        self._staged: Changes | None = None
        self._blocked = False
        self.saves = 0
        self.dropped_from_bin = 0
        """How many deleted records have given way to others."""

    @property
    def trouble(self) -> str | None:
        if self._blocked:
            return StorageBlocked.trouble
        return StorageFull.trouble if any(self._unsaved) else None

    def get(self, key: str) -> str | None:
        in_memory = self._in_memory()
        return in_memory[key] if key in in_memory else self._stored(key)

    def keys(self, prefix: str) -> list[str]:
        stored = dict.fromkeys(self._read(self._storage.keys, prefix) or (), "")
        return sorted(self._overlaid(stored, prefix))

    def items(self, prefix: str) -> dict[str, str]:
        return self._overlaid(self._read(self._storage.items, prefix) or {}, prefix)

    def beginnings(self, prefix: str, length: int) -> dict[str, str]:
        """What is not saved yet is in memory already, and is given whole."""
        stored = self._read(lambda it: self._storage.beginnings(it, length), prefix)
        return self._overlaid(stored or {}, prefix)

    def set(self, key: str, text: str) -> None:
        self.saves += 1
        self._change({key: text})

    def set_uncounted(self, key: str, text: str) -> None:
        """Save what nobody asked to save, such as a draft, without adding to `saves`."""
        self._change({key: text})

    def offer(self, key: str, text: str) -> bool:
        """Save something that can be done without, if it fits. If not, that is no trouble."""
        return self._saved({key: text})

    def remove(self, key: str) -> None:
        if self._staged is not None:
            self._staged[key] = None
            return
        for batch in self._unsaved:
            batch.pop(key, None)
        with suppress(StorageBlocked):
            self._storage.remove(key)
        self.retry()

    def retry(self) -> None:
        self._step_aside()
        for batch in list(self._unsaved):
            if not batch or self._saved({key: it.text for key, it in batch.items()}):
                self._unsaved.remove(batch)

    @contextmanager
    def together(self, *, or_refuse: bool = False) -> Iterator[None]:
        """Save the block's changes as one. See `Repository.together`."""
        outer = self._staged
        self._staged = changes = dict(outer or {})
        try:
            yield
        finally:
            self._staged = outer
        if changes:
            self._change(changes, or_refuse=or_refuse)

    def set_all(self, changes: Mapping[str, str | None]) -> None:
        self.saves += 1
        self._change(dict(changes), or_refuse=True)

    def _change(self, changes: Changes, *, or_refuse: bool = False) -> None:
        if self._staged is not None:
            self._staged |= changes
            return
        self._step_aside()
        joined = [it for it in self._unsaved if not it.keys().isdisjoint(changes)]
        changes = {key: it.text for batch in joined for key, it in batch.items()} | changes
        if self._saved(changes):
            self._unsaved = [it for it in self._unsaved if it not in joined]
            self.retry()
        elif or_refuse and not self._blocked:
            raise Refusal("There is not enough room in this browser, so nothing was changed.")
        else:
            batch = {key: _Unsaved(text, self._stored(key)) for key, text in changes.items()}
            self._unsaved = [*(it for it in self._unsaved if it.keys().isdisjoint(batch)), batch]

    def _saved(self, changes: Changes) -> bool:
        """Make every change if the result fits. If not, make none, and let nothing give way."""
        written = {key: text for key, text in changes.items() if text is not None}
        removed = [key for key in changes if key not in written]
        spare, journal = self._spare(removed), _Journal()
        self._blocked = False
        try:
            # A lone write fails whole, so a tap need not read back the fight that it replaces.
            before = {key: self._storage.get(key) for key in written} if len(written) > 1 else {}

            def grows(key: str) -> bool:
                old = before.get(key)
                return old is None or size_of({key: written[key]}) > size_of({key: old})

            # What shrinks goes first, so that no step needs more room than the result does.
            # Removals wait until their room is needed, so that being cut off loses the least.
            for key in sorted(written, key=grows):
                self._squeeze_in(key, written[key], spare, journal)
                journal.append((key, before.get(key)))
            for key in removed:
                self._storage.remove(key)
        except StorageFull:
            self._put_back(journal)
            return False
        except StorageBlocked:
            self._blocked = True
            return False
        self.dropped_from_bin += sum(it.startswith(BIN) and it not in changes for it, _ in journal)
        return True

    def _spare(self, first: Iterable[str]) -> Iterator[str]:
        """The keys that give way, in order. The bin's sort by age."""
        yield SCREEN_KEY
        yield from first
        yield from sorted(self._storage.keys(BIN))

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
                is_spare = key.startswith((SCREEN_KEY, BIN))
                if not is_spare and not any(key in batch for batch in self._unsaved):
                    self._unsaved.append({key: _Unsaved(text, self._stored(key))})

    def _in_memory(self) -> Changes:
        self._step_aside()
        unsaved = {key: it.text for batch in self._unsaved for key, it in batch.items()}
        return unsaved | (self._staged or {})

    def _overlaid(self, stored: dict[str, str], prefix: str) -> dict[str, str]:
        texts = stored | {k: text for k, text in self._in_memory().items() if k.startswith(prefix)}
        return {key: text for key, text in texts.items() if text is not None}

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
        for batch in self._unsaved:
            for key, unsaved in list(batch.items()):
                if not key.startswith(DRAFTS) and self._stored(key) not in (unsaved.replaces, None):
                    del batch[key]
                    if unsaved.text is not None:
                        batch[f"{key.rpartition(':')[0]}:{new_id()}"] = _Unsaved(unsaved.text, None)
