"""Merging two copies of one tournament, bout by bout."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from fightcard.fight.brackets import Pair
from fightcard.formats.records import DocumentRecord
from fightcard.formats.records.ancestry import Age, proven_age, united, with_state
from fightcard.formats.records.changes import Change
from fightcard.formats.records.merging import Merge
from fightcard.formats.records.parts import Parts, pruned
from fightcard_web.saved.models.tournament import Tournament, part_key
from fightcard_web.saved.tournaments.wording import meeting_text, stage_of

Stored = DocumentRecord[Tournament]


class TournamentMerge(Merge[Stored]):
    """Each bout goes by the side that changed it. A later bout goes with those that it rests on."""

    def __init__(self, copy: Stored, stored: Stored, now: datetime) -> None:
        super().__init__(copy if copy.id == stored.id else _with_ledger_keys(copy), stored, now)
        self._ours = Parts(stored.document.parts(), stored.part_ancestries)
        self._theirs = Parts(copy.document.parts(), copy.part_ancestries)
        if self._ours.values == self._theirs.values:
            self.age = Age.SAME
        else:
            self.age = proven_age(copy.marks, stored.marks)
        if self.age is Age.DIVERGED and set(self._ages.values()) <= {Age.OLDER}:
            self.age = Age.OLDER

    @property
    def clashes(self) -> list[Change]:
        ours, theirs, found = self.stored.document, self.copy.document, []
        for pair in (pair for pair, age in self._ages.items() if age is Age.DIVERGED):
            old, new = _at_stake(pair, ours, theirs), _at_stake(pair, theirs, ours)
            new += ", in another fight" * (old == new)
            found.append(Change(part_key(pair), stage_of(ours, pair), old, new))
        return found

    @property
    def changes(self) -> list[Change]:
        before, after = self.stored.document, self.result().document
        sides = dict.fromkeys(before.pairs, before) | dict.fromkeys(after.pairs, after)
        return [
            Change(part_key(pair), stage_of(side, pair), _told(pair, before), _told(pair, after))
            for pair, side in sides.items()
            if before.meeting(pair) != after.meeting(pair)
        ]

    def result(self, taken: Collection[str] = ()) -> Stored:
        if self.age in (Age.SAME, Age.OLDER):
            return self.stored
        tournament = self._joined(taken)
        values, had, ancestries = tournament.parts(), {}, {}
        sides = self._ours, self._theirs
        for key in {key for it in sides for key in (*it.values, *it.ancestries)}:
            is_theirs = values.get(key) != self._ours.values.get(key)
            winner, loser = sides[::-1] if is_theirs else sides
            had[key] = winner.values.get(key)
            ancestries[key] = winner.prevailing(loser, key, self.now)
        # A bout that the answers have voided is as neither side had it.
        parts = Parts(had, pruned(ancestries, had)).changed_to(values, self.now)
        record = replace(self.stored, updated=self.now, document=tournament, part_ancestries=parts)
        marks = united(self.stored.marks, self.copy.marks)
        return replace(record, ancestry=with_state(marks, record.digest, self.now))

    def apart(self) -> Stored:
        """An award that both have counts once. One that only the copy has gets a key of its own."""
        copy = _with_ledger_keys(self.copy)
        meetings = tuple(
            it
            if it.fight or self._age(it.pair) is Age.SAME
            else it.model_copy(update={"header_id": None})
            for it in copy.document.meetings
        )
        document = copy.document.model_copy(update={"meetings": meetings})
        return replace(copy, document=document).succeeding(self.copy)

    @cached_property
    def _ages(self) -> dict[Pair, Age]:
        """How each bout that both brackets have, and that differs, stands to ours."""
        ours, theirs = self.stored.document, self.copy.document
        there = _stages(theirs)
        shared = [pair for pair, stage in _stages(ours).items() if there.get(pair) == stage]
        ages = {pair: self._age(pair) for pair in shared if self._age(pair) is not Age.SAME}
        for pair, age in ages.items():
            winner, loser = (theirs, ours) if age is Age.NEWER else (ours, theirs)
            # A correction must not void a later bout that its maker never saw.
            voided = loser.voided_by(pair, winner.meeting(pair))
            if any(self._age(it.pair) not in (age, Age.SAME) for it in voided):
                ages[pair] = Age.DIVERGED
        return ages

    def _age(self, pair: Pair) -> Age:
        age = self._theirs.age_beside(self._ours, part_key(pair))
        return age if age is Age.SAME or self.age is Age.DIVERGED else self.age

    def _joined(self, taken: Collection[str]) -> Tournament:
        """Built a round at a time, since each round's results say who meets in the next."""
        ours, theirs = self.stored.document, self.copy.document
        sides = [(it, _stages(it)) for it in (ours, theirs)]
        joined = ours.model_copy(update={"meetings": ()})
        for stage in range(len(ours.stages)):
            meetings = list(joined.meetings)
            for pair in (pair for pair, n in _stages(joined).items() if n == stage):
                found = [it.meeting(pair) for it, stages in sides if stages.get(pair) == stage]
                age = self._ages.get(pair)
                is_theirs = age is Age.NEWER or (age is Age.DIVERGED and part_key(pair) in taken)
                meetings += filter(None, found[-1:] if is_theirs else found[:1])
            joined = joined.model_copy(update={"meetings": tuple(meetings)})
        return joined


def _with_ledger_keys(record: Stored) -> Stored:
    """A copy whose awards keep their keys under another id, so that none counts a second time."""
    meetings = tuple(
        it if it.fight else it.model_copy(update={"header_id": it.ledger_key(record.id)})
        for it in record.document.meetings
    )
    return replace(record, document=record.document.model_copy(update={"meetings": meetings}))


def _stages(tournament: Tournament) -> dict[Pair, int]:
    """The stage at which each pair meets. One copy's final may be the other's third place."""
    stages = enumerate(tournament.stages)
    return {bout.pair: n for n, (_, bouts) in stages for bout in bouts if bout.pair}


def _told(pair: Pair, tournament: Tournament) -> str:
    meeting = tournament.meeting(pair)
    return meeting_text(tournament, meeting) if meeting else "not fought"


def _at_stake(pair: Pair, side: Tournament, other: Tournament) -> str:
    """One side's bout, with the later ones that the other side's would void."""
    later = (meeting_text(side, it) for it in side.voided_by(pair, other.meeting(pair)))
    return ", and then ".join([_told(pair, side), *later])
