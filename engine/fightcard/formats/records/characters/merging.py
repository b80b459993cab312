"""Merging two copies of one character."""

from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property

from fightcard.core.wear import Wear, with_wear
from fightcard.errors import Refusal
from fightcard.formats.records.ancestry import Age, digest_of, last_shared, united
from fightcard.formats.records.changes import UNKNOWN, Change, chosen, merged
from fightcard.formats.records.characters.history import differing, wounds_changed
from fightcard.formats.records.characters.record import (
    DETAILS,
    MOST_TAGS,
    CharacterRecord,
    tags_in,
)
from fightcard.formats.records.characters.states import (
    WOUNDS,
    character_changes,
    known_states,
    trait_changes,
    wound_changes,
)
from fightcard.formats.records.merging import Merge
from fightcard.formats.records.versions import Json
from fightcard.table.ledger import Career
from fightcard.table.ledger_merging import fights_behind_stated, may_count_twice, merged_careers

WHOLE_SHEET = "sheet"
"""The key of the one clash between two sheets whose changes make no sheet together."""
_NEVER = datetime.min.replace(tzinfo=UTC)


class CharacterMerge(Merge[CharacterRecord]):
    """The build is merged by the state that both came from, and the wounds by their ledgers."""

    @property
    def clashes(self) -> list[Change]:
        keys = self._traits(())[1]
        ours, theirs = self.stored.traits, self.copy.traits
        found = [it for it in trait_changes(self.stored.system, ours, theirs) if it.key in keys]
        whole = Change(WHOLE_SHEET, "The whole sheet", "as it is here", "as it has arrived")
        if self._wounds_clash:
            found += wound_changes(self.stored, self.stored.wear, self._copy_here.wear)
        return [whole, *found] if WHOLE_SHEET in keys else found

    @property
    def changes(self) -> list[Change]:
        return character_changes(self.stored, self.result())

    def result(self, taken: Collection[str] = ()) -> CharacterRecord:
        return self._becoming(
            self._traits(taken)[0], taken, has_news=self.age not in (Age.SAME, Age.OLDER)
        )

    def overwritten(self) -> CharacterRecord:
        """The stored character with the copy's build, whatever its age, as somebody has asked."""
        return self._becoming(_build(self.copy.traits) | self._details(())[0], (), has_news=True)

    def _becoming(self, traits: Json, taken: Collection[str], *, has_news: bool) -> CharacterRecord:
        stored, copy = self.stored, self.copy
        record = self._with_wounds(taken)
        if differing(traits, stored.traits):
            record = record.with_traits(traits)
        if record == stored and not has_news:
            return stored
        marks = united(stored.marks, copy.marks) if has_news else stored.marks
        erased = united(stored.erased, copy.erased)
        record = replace(record, updated=self.now, ancestry=marks, erased=erased)
        copy_had = differing(_build(copy.traits), _build(traits)) if has_news else {}
        return replace(record.noting(stored, "arrival", copy_had=copy_had), ancestry=record.marks)

    def _with_wounds(self, taken: Collection[str]) -> CharacterRecord:
        """The answer to a clash counts as set by hand, and so outranks both copies from now on."""
        record = self._with_both_ledgers
        if not self._wounds_clash:
            return record
        sheet = with_wear(record.sheet, (self._copy_here if WOUNDS in taken else self.stored).wear)
        return record.with_career(Career(sheet, record.ledger).rebuilt(sheet))

    @cached_property
    def _copy_here(self) -> CharacterRecord:
        """The copy in the stored one's names, since either side may have renamed a stat."""
        return self.copy.named_as(self.stored.sheet, self.stored.rules)

    @cached_property
    def _wounds_clash(self) -> bool:
        """Whether joining the ledgers would drop wounds that the other side never saw.

        What is set by hand or outlasts a rest, such as a death, belongs to no fight. Of two such
        amounts the joined ledger keeps one.
        """
        stored, copy = self.stored, self._copy_here
        if may_count_twice(stored.career, copy.career) or may_count_twice(
            copy.career, stored.career
        ):
            return True
        if stored.wear == copy.wear:
            return False
        ours, theirs, both = map(_unexplained_wear, (stored, copy, self._with_both_ledgers))
        if ours and ours != both:
            return not _has_seen(copy, stored)
        has_news = copy.ledger.entries.keys() - stored.ledger.entries.keys()
        is_later = bool(has_news) or _wounded(copy) > _wounded(stored)
        return bool(theirs) and theirs != both and is_later and not _has_seen(stored, copy)

    @cached_property
    def _with_both_ledgers(self) -> CharacterRecord:
        stored, copy = self.stored, self._copy_here
        if (copy.wear, copy.ledger) == (stored.wear, stored.ledger):
            return stored
        is_later = _wounded(copy) > _wounded(stored)
        career = merged_careers(stored.career, copy.career, was_other_hurt_last=is_later)
        is_news = (career.sheet, career.ledger.entries) != (stored.sheet, stored.ledger.entries)
        return stored.with_career(career) if is_news else stored

    def _traits(self, taken: Collection[str]) -> tuple[Json, set[str]]:
        (build, clashes), (details, more) = self._build(taken), self._details(taken)
        return build | details, clashes | more

    def _build(self, taken: Collection[str]) -> tuple[Json, set[str]]:
        ours, theirs = _build(self.stored.traits), _build(self.copy.traits)
        if self.age is not Age.DIVERGED:
            return theirs if self.age is Age.NEWER else ours, set()
        if not self._can_be_mixed:
            return theirs if WHOLE_SHEET in taken else ours, {WHOLE_SHEET}
        return self._mixed(taken)

    def _mixed(self, taken: Collection[str]) -> tuple[Json, set[str]]:
        ours, theirs, base = _build(self.stored.traits), _build(self.copy.traits), self._base
        build, clashes = {}, set[str]()
        for key in ours | theirs:
            join, first = chosen if key == "edition" else merged, base.get(key) if base else UNKNOWN
            build[key], found = join(key, first, ours.get(key), theirs.get(key), taken)
            clashes |= found
        return build, clashes

    @cached_property
    def _can_be_mixed(self) -> bool:
        try:
            self.stored.with_traits(self._mixed(())[0])
        except Refusal:
            return False
        return True

    @cached_property
    def _base(self) -> Json | None:
        """The traits of the latest shared state that either side remembers."""
        theirs = self.copy.marks
        if not (shared := last_shared(self.stored.marks, theirs)):
            return None
        states = {it.digest: it for side in (self.copy, self.stored) for it in known_states(side)}
        digests = map(digest_of, reversed(theirs[: shared[1] + 1]))
        return next((states[it].traits for it in digests if it in states), None)

    def _details(self, taken: Collection[str]) -> tuple[Json, set[str]]:
        """A value that one side has replaced yields to that side's, and a blank yields to any."""
        mine, other, details, clashes = self.stored.traits, self.copy.traits, {}, set()
        for key in (it for it in mine | other if it.startswith(DETAILS)):
            ours, theirs = mine.get(key), other.get(key)
            we_moved = self.stored.when_replaced(key, theirs)
            they_moved = self.copy.when_replaced(key, ours)
            if we_moved != they_moved:
                details[key] = ours if we_moved > they_moved else theirs
            elif key == f"{DETAILS}tags":
                details[key] = ", ".join(tags_in(f"{ours or ''},{theirs or ''}")[:MOST_TAGS])
            else:
                details[key], clash = chosen(key, None, ours, theirs, taken)
                clashes |= clash
        return details, clashes


def _build(traits: Json) -> Json:
    return {key: value for key, value in traits.items() if not key.startswith(DETAILS)}


def _unexplained_wear(character: CharacterRecord) -> Wear:
    return character.career.reconciled().before


def _has_seen(character: CharacterRecord, other: CharacterRecord) -> bool:
    """Whether one copy has had the other's wounds. A link brings a ledger, but no history."""
    ours, theirs = (it.career.reconciled() for it in (character, other))
    has_had = any(it.wear_before == other.wear for it in character.history)
    is_behind = fights_behind_stated(other.career, character.career) is not None
    return has_had or is_behind or theirs.mark in ours.replaced


def _wounded(character: CharacterRecord) -> datetime:
    entry = wounds_changed(character.history)
    return entry.time if entry else _NEVER
