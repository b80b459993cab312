"""The stored fights. A list reads only their summaries, and a fight in play stays in memory."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from weakref import WeakKeyDictionary

from pydantic_core import from_json

from fightcard.core.models import clean_name
from fightcard.errors import Refusal
from fightcard.fight.header import new_id
from fightcard.formats.records import FightRecord, FightSummary
from fightcard.formats.records.fight_summaries import SUMMARY_LENGTH
from fightcard.table.by_post import PostTable
from fightcard.table.table import Table
from fightcard_web.saved.keys import FIGHTS, id_of, record_data
from fightcard_web.saved.kinds import FIGHT
from fightcard_web.saved.stores.buffered_storage import BufferedStorage
from fightcard_web.saved.stores.store import Store, Unreadable

_OPEN_FIGHTS = 4


@dataclass(frozen=True, slots=True)
class _Saved:
    """What a table's record held beside the table, when the table was last read or written."""

    started: datetime
    title: str = ""
    series: str = ""
    text: str = ""


@dataclass(frozen=True, slots=True)
class _Upgrade:
    old_text: str
    text: str
    summary: FightSummary


class FightStore(Store[FightRecord]):
    def __init__(self, storage: BufferedStorage, clock: Callable[[], datetime]) -> None:
        super().__init__(storage, FIGHT)
        self._clock = clock
        self._open: dict[str, PostTable] = {}
        self._saved: WeakKeyDictionary[Table, _Saved] = WeakKeyDictionary()
        self._faults: dict[str, Unreadable] = {}
        self._whole: set[int] = set()
        """The hashes of the texts that are known not to be cut short."""
        self._upgrades: dict[str, _Upgrade] = {}
        self._summaries: dict[str, tuple[str, FightSummary | None]] = {}
        """Each record's beginning and the summary that was read from it, by the record's key."""

    def summaries(self) -> list[FightSummary]:
        """A fight that is damaged past its summary is listed until it is first read whole."""
        beginnings = self._storage.beginnings(FIGHTS, SUMMARY_LENGTH)
        found = (self._summary(*item) for item in beginnings.items())
        return sorted(filter(None, found), key=lambda it: (it.updated, it.id), reverse=True)

    def summary(self, id: str) -> FightSummary | None:
        return self._summary_in(id, self._storage.get(self.key(id)))

    def whole_summary(self, summary: FightSummary) -> FightSummary:
        """An old summary names no winners, so its fight is replayed. See `save_upgrades`."""
        if summary.is_whole or not summary.finished:
            return summary
        key = self.key(summary.id)
        text = self._storage.get(key) or ""
        if key not in self._upgrades or self._upgrades[key].old_text != text:
            try:
                record = self._read(key, text)
            except Refusal:
                return summary
            self._upgrades[key] = _Upgrade(text, record.text(), record.summary())
        return self._upgrades[key].summary

    def save_upgrades(self) -> None:
        """Store the fights that were replayed for their summaries, so that none is again."""
        for key, it in list(self._upgrades.items()):
            if self._storage.get(key) != it.old_text or self._storage.offer(key, it.text):
                del self._upgrades[key]

    def table(self, id: str) -> PostTable | None:
        """The same object for as long as no other tab changes the fight."""
        text = self._storage.get(self.key(id))
        table = self._open.pop(id, None)
        if text is None:
            return None
        if table is None or self._saved[table].text != text:
            record = self._read(self.key(id), text)
            table = record.table
            self._saved[table] = _Saved(record.started, record.title, record.series, text)
        self._keep_open(id, table)
        return table

    def add(self, table: Table, title: str = "", series: str = "") -> str:
        """Store a fight without touching any other, and give its record's id."""
        id = table.fight.header.id
        if self._storage.get(self.key(id)) is not None:
            id = new_id()
        self._write(id, table, _Saved(self._clock(), _checked_title(title), series))
        return id

    def save(self, id: str, table: Table) -> FightSummary | None:
        """Give the summary that it replaces. Refused if another tab has changed the record."""
        saved, stored = self._saved.get(table), self._storage.get(self.key(id))
        if saved and stored not in (saved.text, None):
            self._open.pop(id, None)
            raise Refusal("This fight has moved on in another tab, so that was not applied.")
        before = self._summary_in(id, stored)
        self._write(id, table, saved or _Saved(self._clock()))
        return before

    def rename(self, id: str, title: str) -> None:
        """Give a fight a title. A blank one removes its title."""
        table = self.table(id)
        if table is None:
            raise Refusal("That fight is not on this device.")
        self._saved[table] = replace(self._saved[table], title=_checked_title(title))
        self.save(id, table)

    def close(self, id: str) -> None:
        """Drop the table that is held in memory."""
        self._open.pop(id, None)

    def unreadable(self) -> list[Unreadable]:
        """A fault deep in a fight's log shows here only once that fight has been opened."""
        texts = self._texts()
        for key, text in texts.items():
            if not self._looks_whole(key, text):
                with suppress(Refusal):
                    self._read(key, text)
        return [it for key, it in sorted(self._faults.items()) if texts.get(key) == it.text]

    def _looks_whole(self, key: str, text: str) -> bool:
        if hash(text) not in self._whole:
            with suppress(ValueError):
                if from_json(text) and FightSummary.read(id_of(key), text):
                    self._whole.add(hash(text))
        return hash(text) in self._whole

    def _summary_in(self, id: str, text: str | None) -> FightSummary | None:
        return None if text is None else self._summary(self.key(id), text[:SUMMARY_LENGTH])

    def _summary(self, key: str, beginning: str) -> FightSummary | None:
        if key in self._faults and self._faults[key].text == self._storage.get(key):
            return None
        if key not in self._summaries or self._summaries[key][0] != beginning:
            self._summaries[key] = beginning, FightSummary.read(id_of(key), beginning)
        if summary := self._summaries[key][1]:
            return summary
        text = self._storage.get(key) or ""
        with suppress(Refusal):
            return FightSummary.read(id_of(key), text) or self._read(key, text).summary()
        return None

    def _read(self, key: str, text: str) -> FightRecord:
        try:
            return self.kind.read(record_data(key, text))
        except Refusal as refusal:
            self._faults[key] = Unreadable(key, text, str(refusal))
            raise Refusal(f"This fight cannot be opened, but it is kept. {refusal}") from None

    def _write(self, id: str, table: Table, saved: _Saved) -> None:
        text = FightRecord(
            id=id,
            updated=self._clock(),
            system=table.fight.header.system,
            table=table if isinstance(table, PostTable) else PostTable(table.fight, table.private),
            started=saved.started,
            title=saved.title,
            series=saved.series,
        ).text()
        self._storage.set(self.key(id), text)
        self._saved[table] = replace(saved, text=text)
        if isinstance(table, PostTable):
            self._keep_open(id, table)

    def _keep_open(self, id: str, table: PostTable) -> None:
        self._open[id] = table
        if len(self._open) > _OPEN_FIGHTS:
            del self._open[next(iter(self._open))]


def _checked_title(typed: str) -> str:
    try:
        return clean_name(typed) if typed.strip() else ""
    except ValueError as error:
        raise Refusal(f"The title {error}.", "title") from None
