"""What storage would hold after an import, worked out a record at a time."""

from collections import defaultdict
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import ClassVar

from fightcard.errors import Refusal
from fightcard.formats.records import Editable, FightRecord, FightSummary, Record
from fightcard.formats.records.ancestry import Age, last_shared
from fightcard.formats.records.changes import Change
from fightcard.formats.records.merging import Merge
from fightcard.formats.records.versions import Json, upgraded
from fightcard.table import merging
from fightcard.table.merging import Relation
from fightcard.table.restoring import take_copy
from fightcard_web.backup.plan import Verdict
from fightcard_web.saved.keys import FIGHTS, id_of, record_data
from fightcard_web.saved.kinds import CHARACTER, Kind
from fightcard_web.saved.matching import Matcher, possible_ids
from fightcard_web.saved.repository import Repository

Placed = tuple[str, Verdict]
"""The id that a record of the file has here, and what became of it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class KnownFight(Record):
    """One of the file's fights that is stored already, exactly as it is, and was not replayed."""

    format: ClassVar = "fight"

    summary: FightSummary
    stored_text: str

    @property
    def name(self) -> str:
        return self.summary.caption

    def fields(self) -> Json:
        return upgraded("fight", record_data(FIGHTS + self.id, self.stored_text))

    def text(self) -> str:
        return self.stored_text


class EditableMerger:
    """Places the records of one kind. A later state replaces an earlier one."""

    def __init__(
        self, texts: dict[str, str], kind: Kind[Record], matcher: Matcher[Editable], now: datetime
    ) -> None:
        self.displaced: list[str] = []
        """The keys of the records that a copy replaces without being known to descend from them."""
        self.merges: list[Merge[Editable]] = []
        """Ours stands at each of their clashes, until somebody chooses otherwise."""
        self.apart: dict[str, Merge[Editable]] = {}
        """The merges that were declined, by the id that the copy gets."""
        self.changes: dict[str, list[Change]] = {}
        """What each update does, by the stored record's id."""
        self._texts = texts
        self._kind = kind
        self._matcher = matcher
        self._now = now

    def place(self, record: Editable, kept_apart: Container[str] = ()) -> Placed:
        """`kept_apart` has the ids of the stored records beside which both are to be kept."""
        taken = []
        for id in possible_ids(record.id, record.digest):
            if self._kind.prefix + id not in self._texts:
                break
            taken.append(id)
        for stored in self._matcher.relatives(record, taken):
            merge = self._kind.merge(record, stored, self._now)
            if stored.id in kept_apart and (apart := merge.apart()):
                self._put(replace(apart, id=id))
                self.apart[id] = merge
                return id, Verdict.BOTH
            if verdict := self._merge(merge):
                self.merges.append(merge)
                return stored.id, verdict
        self._put(replace(record, id=id))
        return id, Verdict.BOTH if taken else Verdict.NEW

    def _merge(self, merge: Merge[Editable]) -> Verdict | None:
        stored, merged = merge.stored, merge.result()
        if merged is None:
            return None
        if merged == stored and not merge.clashes:
            self._matcher.claim(stored)
            return Verdict.SAME if merge.age is Age.SAME else Verdict.OLDER
        is_guess = merge.age is Age.NEWER and not last_shared(stored.marks, merge.copy.marks)
        # A character's history keeps what was replaced.
        if is_guess and self._kind is not CHARACTER:
            self.displaced.append(self._kind.prefix + stored.id)
        self._put(merged)
        self.changes[stored.id] = merge.changes
        return Verdict.UPDATED

    def _put(self, record: Editable) -> None:
        self._matcher.claim(record)
        self._texts[self._kind.prefix + record.id] = record.text()


class FightMerger:
    """Places fights. A log that goes further continues the stored one."""

    def __init__(self, texts: dict[str, str], repository: Repository, *, is_merge: bool) -> None:
        self.unbinned: list[str] = []
        """The keys in the bin of the deleted fights that come back."""
        self._texts = texts
        self._repository = repository
        self._is_merge = is_merge
        self._added: list[FightRecord] = []
        self._copies: dict[str, list[str]] = defaultdict(list)
        for summary in repository.fights() if is_merge else ():
            self._copies[summary.fight_id].append(summary.id)

    def place_known(self, known: KnownFight) -> Placed:
        verdict = Verdict.SAME if FIGHTS + known.id in self._texts else Verdict.NEW
        self._texts.setdefault(FIGHTS + known.id, known.text())
        return known.id, verdict

    def place(self, record: FightRecord) -> Placed:
        if record.has_private:
            return self._merge(record)
        # As with a link, deleting a fight and taking the opponent's file again buys no new roll.
        is_back = self._is_merge and self._unbin(record.table.fight.header.id)
        id, verdict = self._merge(record)
        return id, Verdict.NEW if is_back and not verdict.takes else verdict

    def move_to_series(self, old: str, new: str) -> None:
        """The fights that the file has added follow a series that is kept under another id."""
        for it in self._added:
            if it.series == old:
                self._texts[FIGHTS + it.id] = replace(it, series=new).text()

    def _unbin(self, fight_id: str) -> bool:
        if self._copies[fight_id]:
            return False
        for binned in self._repository.bin.copies_of(fight_id):
            text = self._repository.bin.text(binned.key)
            ids = possible_ids(id_of(binned.key), text)
            id = next(it for it in ids if self._texts.get(FIGHTS + it, text) == text)
            self._texts[FIGHTS + id] = text
            self._copies[fight_id].append(id)
            self.unbinned.append(binned.key)
        return bool(self._copies[fight_id])

    def _merge(self, record: FightRecord) -> Placed:
        for id in possible_ids(record.id, record.text()):
            text = replace(record, id=id).text()
            if self._texts.get(FIGHTS + id) == text:
                return id, Verdict.SAME
            if FIGHTS + id not in self._texts:
                break
        # Copies that this file adds are not among these: two that were kept apart stay apart.
        copies = list(self._stored_copies(record.table.fight.header.id))
        if len(copies) > 1:
            copies.sort(key=lambda copy: (_distance(copy, record), copy.id != record.id))
        for copy in copies:
            if verdict := self._update(copy, record):
                return copy.id, verdict
        self._texts[FIGHTS + id] = text
        self._added.append(replace(record, id=id))
        return id, Verdict.BOTH if copies or id != record.id else Verdict.NEW

    def _stored_copies(self, fight_id: str) -> Iterator[FightRecord]:
        """Read afresh, so that they can be changed without touching the fights in play."""
        for id in self._copies[fight_id]:
            with suppress(Refusal):
                yield FightRecord.read(record_data(FIGHTS + id, self._texts[FIGHTS + id]))

    def _update(self, stored: FightRecord, record: FightRecord) -> Verdict | None:
        """Join an arriving fight to a stored one. Gives nothing if the two cannot be joined."""
        before = stored.text()
        relation = take_copy(stored.table, record.table, has_private=record.has_private)
        if relation is Relation.DIFFERS:
            return None
        stored = replace(
            stored, title=stored.title or record.title, series=stored.series or record.series
        )
        if stored.text() == before:
            is_shorter = len(record.table.fight.events) < len(stored.table.fight.events)
            return Verdict.OLDER if relation is Relation.PRECEDES or is_shorter else Verdict.SAME
        self._texts[FIGHTS + stored.id] = replace(stored, updated=self._repository.clock()).text()
        return Verdict.UPDATED


def _distance(stored: FightRecord, record: FightRecord) -> int:
    return list(Relation).index(merging.compare(stored.table.fight, record.table.fight))
