"""Working out what importing a backup would do. It changes nothing.

A merge loses nothing. Where the file and this device cannot be joined, both versions are kept.
"""

import json
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import cast

from fightcard.core.work import Work
from fightcard.formats.backup import Backup, SavedDraft
from fightcard.formats.records import Editable, FightRecord, Record
from fightcard.formats.records.base import id_from
from fightcard.formats.records.characters.states import RESULTS
from fightcard.formats.records.merging import Merge
from fightcard.formats.records.versions import Format
from fightcard_web.backup.merging import (
    EditableMerger,
    FightMerger,
    KnownFight,
    Placed,
)
from fightcard_web.backup.plan import Plan, Step, Verdict
from fightcard_web.saved.drafts import Draft, DraftStore, ids_in, rerouted
from fightcard_web.saved.keys import FIGHTS, PREFIXES, format_of, record_data
from fightcard_web.saved.kinds import kind_of, read_record
from fightcard_web.saved.matching import Matcher, possible_ids
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.stores.labels import label_of
from fightcard_web.saved.tournaments.merging import TournamentMerge

_UNREADABLE = "A record that could not be read"


def read_for(repository: Repository, format: Format, data: object) -> Record:
    """Most of a backup is usually here already, and replaying all its fights takes a minute."""
    id = str(data.get("id")) if format == "fight" and isinstance(data, dict) else ""
    with suppress(ValueError, RecursionError):
        text = repository.storage.get(FIGHTS + id) if id.isalnum() else None
        if text and json.loads(text) == data and (it := repository.fight_summary(id)):
            return KnownFight(
                id=id, updated=it.updated, system=it.system, summary=it, stored_text=text
            )
    return read_record(format, data)


def planned(
    repository: Repository,
    backup: Backup,
    *,
    replace_all: bool = False,
    kept_apart: Container[str] = (),
) -> Work[Plan]:
    """`kept_apart` has the ids of the stored records whose copies are to be kept beside them."""
    planner = _Planner(repository, backup, replace_all, kept_apart)
    for place, record in enumerate(backup.records):
        yield place / len(backup.records)
        planner.take(record)
    for raw in backup.unreadable:
        planner.set_aside(raw.key, raw.text, _UNREADABLE)
    for fault in backup.faults:
        planner.set_aside(PREFIXES[fault.format] + id_from(fault.text), fault.text, fault.message)
    for draft in backup.drafts:
        planner.take_draft(draft)
    return planner.plan()


def _without_disputed_results(
    steps: list[Step], questions: list[Merge[Editable]]
) -> Iterator[Step]:
    """An entrant's wins and losses are not known until a tournament's clashes are answered."""
    disputed = (it.stored.document for it in questions if isinstance(it, TournamentMerge))
    entrants = {it.character for tournament in disputed for it in tournament.entrants}
    for step in steps:
        known = [it for it in step.changes if it.key != RESULTS or step.id not in entrants]
        yield replace(step, changes=known)


class _Planner:
    def __init__(
        self, repository: Repository, backup: Backup, replace_all: bool, kept_apart: Container[str]
    ) -> None:
        self._kept_apart = kept_apart
        self._repository = repository
        self._replaces = replace_all
        self._ids_in_file = {it.id for it in backup.records}
        self._ids: dict[str, str] = {}
        """The id that each of the file's records has here, by its id in the file."""
        self._verdicts: dict[str, Verdict] = {}
        self._steps: list[Step] = []
        self._drafts: dict[str, Draft] = {}
        self._before = repository.records()
        self._after = {} if replace_all else dict(self._before)
        self._fights = FightMerger(self._after, repository, is_merge=not replace_all)
        self._editables: dict[str, EditableMerger] = {}

    def take(self, record: Record) -> None:
        if isinstance(record, KnownFight) and self._before.get(FIGHTS + record.id) != record.text():
            record = FightRecord.read(record_data(FIGHTS + record.id, record.text()))
        id, verdict = self._place(record.referring_to(self._ids))
        if verdict is Verdict.BOTH and record.format == "document":
            self._fights.move_to_series(record.id, id)
        self._ids.setdefault(record.id, id)
        self._verdicts.setdefault(record.id, verdict)
        merger = self._editables.get(record.kind) if verdict is Verdict.UPDATED else None
        changes = merger.changes[id] if merger else []
        self._steps.append(Step(verdict, record.kind, record.name, record.system, changes, id))

    def take_draft(self, saved: SavedDraft) -> None:
        """One that may have been finished here since the file was made is left out."""
        verdicts = [self._verdicts.get(id) for id in ids_in(saved.route)]
        if verdicts:
            is_current = not {None, Verdict.OLDER} & set(verdicts)
        else:
            is_current = not {Verdict.SAME, Verdict.OLDER} & set(self._verdicts.values())
        route, theirs = rerouted(saved.route, self._ids), Draft.read(saved.draft)
        if theirs and is_current:
            ours = DraftStore(self._repository).get(route)
            if (both := ours.with_blanks_from(theirs) if ours else theirs) != ours:
                self._drafts[route] = both
                self._steps.append(Step(Verdict.NEW, "draft", both.excerpt))

    def set_aside(self, key: str, text: str, title: str) -> None:
        prefix = PREFIXES[format_of(key)]
        keys = (prefix + id for id in possible_ids(key.removeprefix(prefix), text))
        key = next(it for it in keys if self._after.get(it, text) == text)
        verdict = Verdict.SAME if key in self._after else Verdict.SET_ASIDE
        self._after[key] = text
        self._steps.append(Step(verdict, kind_of(key, text).name, title))

    def plan(self) -> Plan:
        before, after = self._before, self._after
        changes = {k: after.get(k) for k in (*after, *before) if after.get(k) != before.get(k)}
        lost = [key for key in before if self._replaces and key in changes]
        labels = (label_of(key, before[key]) for key in lost)
        losses = (
            Step(Verdict.REMOVED, it.kind, it.title or _UNREADABLE, it.system) for it in labels
        )
        merges = [it for each in self._editables.values() for it in each.merges]
        questions = [it for it in merges if it.clashes]
        return Plan(
            self._repository,
            steps=[*_without_disputed_results(self._steps, questions), *losses],
            before=before,
            changes=changes,
            drafts=self._drafts,
            merges=merges,
            kept_apart={
                id: it for each in self._editables.values() for id, it in each.apart.items()
            },
            questions=questions,
            replaces=self._replaces,
            unbinned=self._fights.unbinned,
            binned=[*lost, *(key for it in self._editables.values() for key in it.displaced)],
        )

    def _place(self, record: Record) -> Placed:
        if isinstance(record, KnownFight):
            return self._fights.place_known(record)
        if isinstance(record, FightRecord):
            return self._fights.place(record)
        assert isinstance(record, Editable)
        if record.kind not in self._editables:
            store, now = self._repository.stores[record.kind], self._repository.clock()
            stored = [] if self._replaces else cast("list[Editable]", store.all())
            matcher = Matcher(stored, self._ids_in_file)
            self._editables[record.kind] = EditableMerger(self._after, store.kind, matcher, now)
        return self._editables[record.kind].place(record, self._kept_apart)
