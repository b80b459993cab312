"""Importing a backup: first a plan to show, then all of it or none.

A merge only ever adds. Where the file and this device disagree, both versions are kept.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from enum import StrEnum

from fightcard.errors import Refusal
from fightcard.formats.backup import Backup
from fightcard.formats.json_text import compact
from fightcard.formats.records import CharacterRecord, EditionRecord, FightRecord, id_from
from fightcard.formats.versions import Kind
from fightcard.table import merging
from fightcard.table.by_post import PostTable
from fightcard.table.merging import Relation
from fightcard_web.saved.keys import CHARACTERS, EDITIONS, FIGHTS, PREFIXES, kind_of, record_data
from fightcard_web.saved.repository import Repository

_Written = CharacterRecord | EditionRecord


class Verdict(StrEnum):
    """What an import does with one record, the most notable first."""

    REMOVED = "removed"
    SET_ASIDE = "set_aside"
    BOTH = "both"
    UPDATED = "updated"
    NEW = "new"
    OLDER = "older"
    SAME = "same"

    @property
    def takes(self) -> bool:
        """Whether something playable comes in from the file."""
        return self in (Verdict.NEW, Verdict.UPDATED, Verdict.BOTH)


@dataclass(frozen=True, slots=True)
class Step:
    verdict: Verdict
    kind: Kind
    title: str
    system: str = ""


class Plan:
    """What importing would do to the store as it is now. Making a plan changes nothing."""

    def __init__(
        self, repository: Repository, backup: Backup, *, replace_all: bool = False
    ) -> None:
        self.steps: list[Step] = []
        self._repository = repository
        self._replaces = replace_all
        self._before = repository.records()
        self._after = {} if replace_all else dict(self._before)
        self._copies: dict[str, list[str]] = defaultdict(list)
        for summary in [] if replace_all else repository.fights():
            self._copies[summary.fight_id].append(summary.id)
        roster = [] if replace_all else repository.characters()
        self._roster_ids = self._take_all("character", backup.characters, roster)
        self._take_all("edition", backup.editions, [] if replace_all else repository.editions())
        for fight in backup.fights:
            self._take_fight(fight)
        for raw in backup.unreadable:
            self._set_aside(raw.key, raw.text, "A record that could not be read")
        for fault in backup.faults:
            key = f"fightcard:{fault.kind}:{id_from(fault.text)}"
            self._set_aside(key, fault.text, fault.message)
        if replace_all:
            self.steps += self._losses()

    @property
    def changes(self) -> dict[str, str | None]:
        keys = [*self._after, *self._before]
        return {k: self._after.get(k) for k in keys if self._after.get(k) != self._before.get(k)}

    def carry_out(self) -> None:
        if self._repository.records() != self._before:
            raise Refusal("What is stored has changed since the preview. Look it over again.")
        changes = self.changes
        self._repository.shelf.set_all(changes)
        if self._replaces:
            self._repository.bin.put({k: text for k, text in self._before.items() if k in changes})

    def _take_all(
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
            self.steps.append(Step(verdict, kind, record.name, record.system))
        return ids

    def _take_fight(self, record: FightRecord) -> None:
        fight = record.table.fight
        if record.has_private:
            table = PostTable(fight, deepcopy(record.table.private))
            sources = table.private.characters
            sources |= {seat: self._roster_ids.get(id, id) for seat, id in sources.items()}
        else:
            table = merging.arrived(fight)
        verdict = self._merge_fight(replace(record, table=table))
        self.steps.append(Step(verdict, "fight", " v ".join(fight.names), fight.header.system))

    def _merge_fight(self, record: FightRecord) -> Verdict:
        def under_its_id(key: str) -> str:
            return self._after[key].replace(key.removeprefix(FIGHTS), record.id, 1)

        id, verdict = self._place(FIGHTS, record.id, record.text(), under_its_id)
        if verdict is Verdict.SAME:
            return verdict
        # Copies that this file adds are not among these: two that were kept apart stay apart.
        copies = list(self._stored_copies(record.table.fight.header.id))
        related = [(_relation(copy, record), copy) for copy in copies]
        related.sort(key=lambda pair: (list(Relation).index(pair[0]), pair[1].id != record.id))
        if related and related[0][0] is not Relation.DIFFERS:
            return self._update(*related[0], record)
        self._after[FIGHTS + id] = replace(record, id=id).text()
        return Verdict.BOTH if copies else verdict

    def _stored_copies(self, fight_id: str) -> Iterator[FightRecord]:
        """Read afresh, so that they can be changed without touching the fights in play."""
        for id in self._copies[fight_id]:
            with suppress(Refusal):
                yield FightRecord.read(record_data(FIGHTS + id, self._after[FIGHTS + id]))

    def _update(self, relation: Relation, stored: FightRecord, record: FightRecord) -> Verdict:
        before = stored.text()
        if relation in (Relation.CONTINUES, Relation.CROSSED):
            merging.advance(stored.table, record.table.fight)
        _adopt_secrets(stored.table, record.table)
        if stored.text() == before:
            return Verdict.OLDER if relation is Relation.PRECEDES else Verdict.SAME
        self._after[FIGHTS + stored.id] = replace(stored, updated=self._repository.clock()).text()
        return Verdict.UPDATED

    def _set_aside(self, key: str, text: str, title: str) -> None:
        prefix = PREFIXES[kind_of(key)]
        id, verdict = self._place(prefix, key.removeprefix(prefix), text, self._after.get)
        self._after[prefix + id] = text
        verdict = verdict if verdict is Verdict.SAME else Verdict.SET_ASIDE
        self.steps.append(Step(verdict, kind_of(key), title))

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

    def _losses(self) -> Iterator[Step]:
        """The stored records that replacing everything removes or overwrites."""
        repository, changes = self._repository, self.changes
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
                yield Step(Verdict.REMOVED, kind_of(record.key), "A record that could not be read")


def _relation(stored: FightRecord, record: FightRecord) -> Relation:
    ours, theirs = stored.table.fight, record.table.fight
    relation = merging.compare(ours, theirs)
    if relation is Relation.DIFFERS or record.has_private:
        return relation
    # An opponent's file may not move the fighters that are played here.
    overreach = merging.fighters_moved(ours, theirs).intersection(stored.table.private.plays or ())
    return Relation.DIFFERS if overreach else relation


def _adopt_secrets(table: PostTable, other: PostTable) -> None:
    """Take over what only the other copy knows and is still of use."""
    ours, theirs = table.private, other.private
    if table.fight.events == other.fight.events:
        if theirs.held and not ours.held:
            ours.held, ours.held_at = theirs.held, theirs.held_at
        ours.kept_dice = theirs.kept_dice | ours.kept_dice
        ours.seen_picks = theirs.seen_picks | ours.seen_picks
    with suppress(Refusal):
        table.recover(other.fight.header.id, list(theirs.secrets.values()))
