"""Deleted records. They wait in storage until their room is needed, the oldest going first."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from fightcard.errors import Refusal
from fightcard.fight.header import new_id
from fightcard.formats.records import FightSummary
from fightcard.formats.records.fight_summaries import SUMMARY_LENGTH
from fightcard_web.saved.keys import APP, BIN, FIGHTS, PREFIXES, format_of, id_of
from fightcard_web.saved.stores.buffered_storage import BufferedStorage
from fightcard_web.saved.stores.labels import label_of

_KEY = rf"{BIN}(\d{{13}}):((?:{'|'.join(PREFIXES)}):.*)"
"""The millisecond of the deletion, and then the rest of the record's own key."""
_GAVE_WAY = "Storage is nearly full, so the oldest of Recently deleted is gone to make room."
_NO_ROOM = "Not saved in the bin: storage is full. This can be undone only until the page closes."


@dataclass(frozen=True, slots=True)
class Binned:
    key: str
    kind: str
    deleted: datetime
    title: str
    """The record's name. It is blank, like the system, if the record is too damaged to tell."""
    system: str
    summary: FightSummary | None
    lasts: bool
    """Whether storage holds it. If there was no room, it goes when this page closes."""


class Bin:
    def __init__(self, storage: BufferedStorage, clock: Callable[[], datetime]) -> None:
        self._storage = storage
        self._clock = clock
        self._deleted_here: dict[str, str] = {}
        """What this page deleted, held in memory so that Undo works however full storage is."""
        self._trouble: str | None = None

    def take_trouble(self) -> str | None:
        """What the bin has had no room for, or has had to give up. Each is told once."""
        trouble, self._trouble = self._trouble, None
        dropped, self._storage.dropped_from_bin = self._storage.dropped_from_bin, 0
        return trouble or (_GAVE_WAY if dropped else None)

    def ids(self) -> set[str]:
        return set(map(id_of, self._keys()))

    def count(self) -> int:
        return len(self._keys())

    def contents(self) -> list[Binned]:
        """The last to be deleted comes first."""
        return self._listed(APP)

    def fights(self) -> dict[str, Binned]:
        """The last state of each deleted fight, by its record's id."""
        return {it.summary.id: it for it in reversed(self._listed(FIGHTS)) if it.summary}

    def copies_of(self, fight_id: str) -> list[Binned]:
        """The deleted copies of the fight whose header has this id."""
        return [
            it for it in self.fights().values() if it.summary and it.summary.fight_id == fight_id
        ]

    def text(self, key: str) -> str:
        text = self._deleted_here.get(key, self._storage.get(key))
        if text is None:
            raise Refusal("That is no longer in the bin.")
        return text

    def put(self, records: Mapping[str, str]) -> None:
        """Take in records that have just been removed, by the keys that they had."""
        now = int(self._clock().timestamp() * 1000)
        first = max([now, *(_parts(key)[0] + 1 for key in self._keys()[-1:])])
        for millisecond, (home, text) in enumerate(records.items(), first):
            key = f"{BIN}{millisecond:013}:{home.removeprefix(APP)}"
            self._deleted_here[key] = text
            if not self._storage.offer(key, text):
                self._trouble = _NO_ROOM

    def rewrite(self, key: str, text: str) -> None:
        """Change a deleted record where it waits."""
        if key in self._deleted_here:
            self._deleted_here[key] = text
        if self._storage.get(key) is not None:
            self._storage.set_uncounted(key, text)

    def restore(self, key: str) -> str:
        """Bring a record back as it was, and give its id. It overwrites nothing."""
        text, home = self.text(key), _parts(key)[1]
        if self._storage.get(home) not in (None, text):
            home = PREFIXES[format_of(home)] + new_id()
        with self._storage.together():
            self._storage.set(home, text)
            self.discard(key)
        return id_of(home)

    def last_deleted(self) -> str:
        """The key of this page's last deletion, or of the one before if that has been undone."""
        if not self._deleted_here:
            raise Refusal("There is nothing to bring back.")
        return max(self._deleted_here)

    def discard(self, key: str) -> None:
        self._deleted_here.pop(key, None)
        self._storage.remove(key)

    def empty(self) -> None:
        for key in self._keys():
            self.discard(key)

    def _listed(self, prefix: str) -> list[Binned]:
        stored = self._storage.beginnings(BIN, SUMMARY_LENGTH)
        texts, found = stored | self._deleted_here, []
        for key in sorted((key for key in texts if re.fullmatch(_KEY, key)), reverse=True):
            deleted, home = origin_of(key)
            if home.startswith(prefix):
                it = label_of(home, texts[key])
                it = it if it.system else label_of(home, self.text(key))
                lasts = key in stored
                found.append(Binned(key, it.kind, deleted, it.title, it.system, it.summary, lasts))
        return found

    def _keys(self) -> list[str]:
        keys = {*self._storage.keys(BIN), *self._deleted_here}
        return sorted(key for key in keys if re.fullmatch(_KEY, key))


def origin_of(key: str) -> tuple[datetime, str]:
    """When a record in the bin was deleted, and the key that it had."""
    millisecond, home = _parts(key)
    return datetime.fromtimestamp(millisecond / 1000, UTC), home


def _parts(key: str) -> tuple[int, str]:
    millisecond, _, rest = key.removeprefix(BIN).partition(":")
    return int(millisecond), APP + rest
