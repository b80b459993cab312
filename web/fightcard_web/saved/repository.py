"""All that this device has stored: one record a key, so that two tabs never share a write."""

import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import cast

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.models import Sheet, checked
from fightcard.errors import Refusal
from fightcard.formats.records import (
    CharacterRecord,
    Details,
    Editable,
    EditionRecord,
    FightSummary,
    Record,
)
from fightcard.formats.records.characters.history import Cause
from fightcard.formats.records.characters.record import if_changed
from fightcard.table.by_post import PostTable
from fightcard.table.ledger import Career
from fightcard.table.table import Table
from fightcard_web.saved.keys import (
    CHARACTERS,
    DOCUMENTS,
    EDITIONS,
    FIGHTS,
    OLD_CHALLENGES,
    PREFIXES,
)
from fightcard_web.saved.kinds import CHARACTER, EDITION, KINDS, Kind
from fightcard_web.saved.models.challenge import SentChallenge, from_three_lines
from fightcard_web.saved.storage import KeyValue
from fightcard_web.saved.stores.bin import Bin
from fightcard_web.saved.stores.buffered_storage import BufferedStorage
from fightcard_web.saved.stores.documents import Documents
from fightcard_web.saved.stores.fights import FightStore
from fightcard_web.saved.stores.store import EditableStore, Store, Unreadable


class Repository:
    def __init__(
        self, storage: KeyValue, clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    ) -> None:
        self.storage = BufferedStorage(storage)
        self.clock = clock
        self.bin = Bin(self.storage, clock)
        self._characters = EditableStore(self.storage, CHARACTER)
        self._editions = EditableStore(self.storage, EDITION)
        self._fights = FightStore(self.storage, lambda: self.clock())
        documents = [cast("Kind[Editable]", it) for it in KINDS if it.format == "document"]
        stores: list[Store[Record]] = [self._characters, self._editions, self._fights]
        stores += (EditableStore(self.storage, kind) for kind in documents)
        self.stores = {it.kind.name: it for it in stores}
        """One for each row of `KINDS`, by its name."""
        self.documents = Documents(self.stores, lambda: self.clock())
        self.after_fight_saved: Callable[[str, FightSummary | None], None] = lambda id, before: None
        """Stores what follows from a fight's new state, in the same write. See `assembly.py`."""
        self._upgrade_challenges()

    @property
    def trouble(self) -> str | None:
        """Why something is not saved. Play goes on from memory, and exports include it."""
        return self.storage.trouble

    @property
    def saves(self) -> int:
        """How many saves of records this page has attempted. Deleting is not saving."""
        return self.storage.saves

    def together(self, *, or_refuse: bool = False) -> AbstractContextManager[None]:
        """Save everything that a `with` block writes, or none of it. The block reads its writes.

        An exception drops them all. If they do not fit, they all wait in memory as "Not saved",
        or with `or_refuse` they are dropped and a `Refusal` says so. The outermost block decides.
        """
        return self.storage.together(or_refuse=or_refuse)

    def records(self) -> dict[str, str]:
        """The text of every record by its key, the unsaved and the unreadable included."""
        return {k: text for it in PREFIXES.values() for k, text in self.storage.items(it).items()}

    def unreadable(self) -> list[Unreadable]:
        return [it for store in self.stores.values() for it in store.unreadable()]

    def delete(self, key: str) -> None:
        """Move a record to the bin."""
        text = self.storage.get(key)
        if text is not None:
            self.storage.remove(key)
            self.bin.put({key: text})

    def restore(self, key: str) -> str:
        """Bring a record back from the bin as it was, and give its id. See `returning.py`."""
        self._count_again(id := self.bin.restore(key))
        return id

    def save_upgrades(self) -> None:
        """Store the old records that were slow to bring up to date when they were read."""
        self._fights.save_upgrades()

    def characters(self) -> list[CharacterRecord]:
        return sorted(self._characters.all(), key=lambda it: (_in_order(it.name), it.id))

    def character(self, id: str) -> CharacterRecord | None:
        return self._characters.get(id)

    def required_character(self, id: str) -> CharacterRecord:
        return self._characters.required(id)

    def character_count(self) -> int:
        return self._characters.count()

    def save_character(
        self,
        system_id: str,
        sheet: Sheet | Mapping[str, object],
        id: str | None = None,
        *,
        edition: Edition | None = None,
        details: Details | None = None,
    ) -> CharacterRecord:
        """A stored character keeps its ledger, and whichever of the last two is not given."""
        valid, id = checked(registry.system(system_id).sheet, sheet), self._characters.id_for(id)
        blank = CharacterRecord(id=id, updated=self.clock(), system=system_id, sheet=valid)
        stored = self.character(id) or blank
        record = replace(
            blank,
            edition=if_changed(edition or stored.edition),
            details=details or stored.details,
            erased=stored.erased,
            ledger=stored.named_as(valid, edition or stored.rules).ledger,
        )
        return self._characters.save(record if stored is blank else record.noting(stored, "edit"))

    def put_character(self, record: CharacterRecord) -> CharacterRecord:
        """Store one that has its ancestry and its history already."""
        self._characters.put(record)
        return record

    def change_character(
        self, changed: CharacterRecord, cause: Cause, title: str = ""
    ) -> CharacterRecord:
        """Store the next state of a stored character, and note the change in its history."""
        stored = self.required_character(changed.id)
        record = replace(changed, updated=self.clock()).noting(stored, cause, title)
        return self._characters.save(record)

    def save_career(self, id: str, career: Career, why: str) -> CharacterRecord:
        """`why` names the fight or the rest that changed it."""
        return self.change_character(self.required_character(id).with_career(career), "play", why)

    def delete_character(self, id: str) -> None:
        self.delete(CHARACTERS + id)

    def editions(self, system_id: str | None = None) -> list[EditionRecord]:
        found = (it for it in self._editions.all() if system_id in (None, it.system))
        return sorted(found, key=lambda it: (it.name.casefold(), it.id))

    def edition(self, id: str) -> EditionRecord | None:
        return self._editions.get(id)

    def required_edition(self, id: str) -> EditionRecord:
        return self._editions.required(id)

    def save_edition(
        self, system_id: str, edition: Edition | Mapping[str, object], id: str | None = None
    ) -> EditionRecord:
        valid, id = checked(registry.system(system_id).edition, edition), self._editions.id_for(id)
        record = EditionRecord(id=id, updated=self.clock(), system=system_id, edition=valid)
        return self._editions.save(record)

    def put_edition(self, record: EditionRecord) -> EditionRecord:
        """Store one that has its ancestry and its earlier versions already."""
        self._editions.put(record)
        return record

    def delete_edition(self, id: str) -> None:
        self.delete(EDITIONS + id)

    def delete_document(self, id: str) -> None:
        self.delete(DOCUMENTS + id)

    def fights(self) -> list[FightSummary]:
        """The last to be played comes first."""
        return self._fights.summaries()

    def fight_summary(self, id: str) -> FightSummary | None:
        return self._fights.summary(id)

    def whole_summary(self, summary: FightSummary) -> FightSummary:
        return self._fights.whole_summary(summary)

    def table(self, id: str) -> PostTable | None:
        return self._fights.table(id)

    def add_table(self, table: Table, title: str = "", series: str = "") -> str:
        with self.together():
            id = self._fights.add(table, title, series)
            self.after_fight_saved(id, None)
        return id

    def save_table(self, id: str, table: Table) -> None:
        with self.together():
            self.after_fight_saved(id, self._fights.save(id, table))

    def rename_fight(self, id: str, title: str) -> None:
        self._fights.rename(id, title)

    def series_of(self, id: str) -> str:
        summary = self.fight_summary(id)
        return summary.series if summary else id

    def delete_fight(self, id: str) -> None:
        """Move a fight to the bin. Its fighters keep its outcome, unless it has another copy."""
        summary = self.fight_summary(id)
        summary = summary and self.whole_summary(summary)
        self._fights.close(id)
        self.delete(FIGHTS + id)
        if summary:
            self._keep_results(summary)
            for copy in [it for it in self.fights() if it.fight_id == summary.fight_id][:1]:
                with suppress(Refusal):  # It may be damaged.
                    self.after_fight_saved(copy.id, summary)

    def restore_fights(self, fight_id: str) -> bool:
        """Bring back from the bin the fight whose header has this id, if it is there."""
        return bool([self.bin.restore(copy.key) for copy in self.bin.copies_of(fight_id)])

    def _count_again(self, id: str) -> None:
        """Count a restored fight again. While it was in the bin, another copy may have counted."""
        fight = self.fight_summary(id)
        copies = [it for it in self.fights() if it.fight_id == fight.fight_id] if fight else []
        if fight and fight.finished and copies[1:]:
            with suppress(Refusal):  # It may be damaged.
                self.after_fight_saved(id, fight)

    def _keep_results(self, fight: FightSummary) -> None:
        """A fight that ended under an older version is in no ledger yet."""
        for id, result in fight.results.items():
            if character := self.character(id):
                career = character.career.remembering(fight.fight_id, result)
                if career != character.career:
                    self._characters.put(character.with_career(career))

    def _upgrade_challenges(self) -> None:
        for key in self.storage.keys(OLD_CHALLENGES):
            with suppress(ValueError), self.together(or_refuse=True):
                record = from_three_lines(self.storage.get(key) or "")
                self.documents.store(SentChallenge).put(record)
                self.storage.remove(key)


@lru_cache(maxsize=1024)
def _in_order(name: str) -> str:
    """Sorts "Guard 2" before "Guard 10"."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(9), name.casefold())
