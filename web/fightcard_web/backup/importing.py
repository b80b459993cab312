"""Working out what importing a backup would do. It changes nothing.

A merge only ever adds. Where the file and this device disagree, both versions are kept.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from fightcard.core.work import Work
from fightcard.errors import Refusal
from fightcard.formats.backup import Backup
from fightcard.formats.json_text import compact
from fightcard.formats.records import CharacterRecord, EditionRecord, FightRecord, id_from
from fightcard.formats.versions import Kind
from fightcard.table import merging
from fightcard.table.by_post import PostTable
from fightcard.table.merging import Relation
from fightcard.table.restoring import take_copy
from fightcard_web.backup.plan import Plan, Step, Verdict
from fightcard_web.saved.keys import (
    CHARACTERS,
    EDITIONS,
    FIGHTS,
    PREFIXES,
    id_of,
    kind_of,
    record_data,
)
from fightcard_web.saved.repository import Repository

_Written = CharacterRecord | EditionRecord
_UNREADABLE = "A record that could not be read"


def planned(repository: Repository, backup: Backup, *, replace_all: bool = False) -> Work[Plan]:
    planner = _Planner(repository, replace_all)
    roster = [] if replace_all else repository.characters()
    roster_ids = planner.take_all("character", backup.characters, roster)
    planner.take_all("edition", backup.editions, [] if replace_all else repository.editions())
    for place, fight in enumerate(backup.fights):
        yield place / len(backup.fights)
        planner.take_fight(fight, roster_ids)
    for raw in backup.unreadable:
        planner.set_aside(raw.key, raw.text, _UNREADABLE)
    for fault in backup.faults:
        planner.set_aside(PREFIXES[fault.kind] + id_from(fault.text), fault.text, fault.message)
    return planner.plan()


class _Planner:
    def __init__(self, repository: Repository, replace_all: bool) -> None:
        self._repository = repository
        self._replaces = replace_all
        self._steps: list[Step] = []
        self._before = repository.records()
        self._after = {} if replace_all else dict(self._before)
        self._unbinned: list[str] = []
        self._copies: dict[str, list[str]] = defaultdict(list)
        for summary in [] if replace_all else repository.fights():
            self._copies[summary.fight_id].append(summary.id)

    def plan(self) -> Plan:
        before, after = self._before, self._after
        changes = {k: after.get(k) for k in (*after, *before) if after.get(k) != before.get(k)}
        steps = [*self._steps, *(self._losses(changes) if self._replaces else ())]
        return Plan(self._repository, steps, before, changes, self._replaces, self._unbinned)

    def take_all(
        self, kind: Kind, records: Sequence[_Written], stored: Sequence[_Written]
    ) -> dict[str, str]:
        """Take in characters or editions, and give the id that each has here by its id there."""
        prefix, ids = PREFIXES[kind], dict[str, str]()
        contents = {prefix + it.id: compact(it.content) for it in stored}
        # What came by link has an id of its own, so it is known by its content.
        twins: dict[str, list[str]] = defaultdict(list)
        for id in sorted({it.id for it in stored} - {it.id for it in records}):
            twins[contents[prefix + id]].append(id)
        for record in records:
            content = compact(record.content)
            id, verdict = self._place(prefix, record.id, content, contents.get)
            if verdict is not Verdict.SAME and twins[content]:
                id, verdict = twins[content].pop(), Verdict.SAME
            elif verdict is not Verdict.SAME:
                self._after[prefix + id] = replace(record, id=id).text()
                contents[prefix + id] = content
            ids.setdefault(record.id, id)
            self._steps.append(Step(verdict, kind, record.name, record.system))
        return ids

    def take_fight(self, record: FightRecord, roster_ids: Mapping[str, str]) -> None:
        fight, private = record.table.fight, record.table.private
        if record.has_private:
            origins = {seat: roster_ids.get(id, id) for seat, id in private.characters.items()}
            table = PostTable(fight, private.model_copy(update={"characters": origins}))
        else:
            table = merging.arrived(fight)
        # As with a link, deleting a fight and taking the opponent's file again buys no new roll.
        is_back = not (record.has_private or self._replaces) and self._unbin(fight.header.id)
        verdict = self._merge_fight(replace(record, table=table))
        if is_back and not verdict.takes:
            verdict = Verdict.NEW
        self._steps.append(Step(verdict, "fight", " v ".join(fight.names), fight.header.system))

    def set_aside(self, key: str, text: str, title: str) -> None:
        prefix = PREFIXES[kind_of(key)]
        id, verdict = self._place(prefix, key.removeprefix(prefix), text, self._after.get)
        self._after[prefix + id] = text
        verdict = verdict if verdict is Verdict.SAME else Verdict.SET_ASIDE
        self._steps.append(Step(verdict, kind_of(key), title))

    def _unbin(self, fight_id: str) -> bool:
        if self._copies[fight_id]:
            return False
        for binned in self._repository.bin.copies_of(fight_id):
            text = self._repository.bin.text(binned.key)
            id, _ = self._place(FIGHTS, id_of(binned.key), text, self._after.get)
            self._after[FIGHTS + id] = text
            self._copies[fight_id].append(id)
            self._unbinned.append(binned.key)
        return bool(self._copies[fight_id])

    def _merge_fight(self, record: FightRecord) -> Verdict:
        def under_its_id(key: str) -> str:
            return self._after[key].replace(id_of(key), record.id, 1)

        text, fight = record.text(), record.table.fight
        id, verdict = self._place(FIGHTS, record.id, text, under_its_id)
        if verdict is Verdict.SAME:
            return verdict
        # Copies that this file adds are not among these: two that were kept apart stay apart.
        copies = list(self._stored_copies(fight.header.id))
        if len(copies) > 1:
            copies.sort(key=lambda copy: (_distance(copy, record), copy.id != record.id))
        for copy in copies:
            if taken := self._update(copy, record):
                return taken
        self._after[FIGHTS + id] = text.replace(record.id, id, 1)
        return Verdict.BOTH if copies else verdict

    def _stored_copies(self, fight_id: str) -> Iterator[FightRecord]:
        """Read afresh, so that they can be changed without touching the fights in play."""
        for id in self._copies[fight_id]:
            with suppress(Refusal):
                yield FightRecord.read(record_data(FIGHTS + id, self._after[FIGHTS + id]))

    def _update(self, stored: FightRecord, record: FightRecord) -> Verdict | None:
        """Nothing if the two cannot be joined."""
        before, private = stored.text(), record.table.private if record.has_private else None
        relation = take_copy(stored.table, record.table.fight, private)
        if relation is Relation.DIFFERS:
            return None
        if stored.text() == before:
            return Verdict.OLDER if relation is Relation.PRECEDES else Verdict.SAME
        self._after[FIGHTS + stored.id] = replace(stored, updated=self._repository.clock()).text()
        return Verdict.UPDATED

    def _place(
        self, prefix: str, id: str, content: str, content_at: Callable[[str], str | None]
    ) -> tuple[str, Verdict]:
        """Where a record is or can go. A spare id follows from its content, for a re-import."""
        verdict = Verdict.NEW
        while prefix + id in self._after:
            if content_at(prefix + id) == content:
                return id, Verdict.SAME
            id, verdict = id_from(id + content), Verdict.BOTH
        return id, verdict

    def _losses(self, changes: Mapping[str, object]) -> Iterator[Step]:
        """The stored records that replacing everything removes or overwrites."""
        repository = self._repository
        for character in repository.characters():
            if CHARACTERS + character.id in changes:
                yield Step(Verdict.REMOVED, "character", character.name, character.system)
        for edition in repository.editions():
            if EDITIONS + edition.id in changes:
                yield Step(Verdict.REMOVED, "edition", edition.name, edition.system)
        for fight in repository.fights():
            if FIGHTS + fight.id in changes:
                yield Step(Verdict.REMOVED, "fight", " v ".join(fight.names), fight.system)
        for record in repository.unreadable():
            if record.key in changes:
                yield Step(Verdict.REMOVED, kind_of(record.key), _UNREADABLE)


def _distance(stored: FightRecord, record: FightRecord) -> int:
    return list(Relation).index(merging.compare(stored.table.fight, record.table.fight))
