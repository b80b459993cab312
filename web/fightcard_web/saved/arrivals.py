"""Characters that arrive by link, file or spreadsheet, and what keeping each would do."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from fightcard.core.models import Sheet
from fightcard.core.wear import with_wear
from fightcard.errors import Refusal
from fightcard.fight.header import new_id
from fightcard.formats.records import CharacterRecord, Details
from fightcard.formats.records.ancestry import Age, digest_of, last_shared
from fightcard.formats.records.changes import Change
from fightcard.formats.records.characters.history import HistoryEntry, differing
from fightcard.formats.records.characters.merging import CharacterMerge
from fightcard.formats.records.characters.record import DETAILS
from fightcard.formats.records.characters.references import referred
from fightcard.formats.records.characters.states import character_changes, known_states
from fightcard_web.saved.matching import Matcher
from fightcard_web.saved.repository import Repository


class Standing(StrEnum):
    """How a character that arrives stands to the roster."""

    NEW = "new"
    SAME = "same"
    UPDATE = "update"
    OLDER = "older"
    NAMESAKE = "namesake"
    """Only the name suggests that it is a stored character."""


@dataclass(frozen=True)
class Arrival:
    copy: CharacterRecord
    merge: CharacterMerge | None = None
    """The merge with the stored character that this is, or may be, a copy of."""
    is_namesake: bool = False

    @cached_property
    def standing(self) -> Standing:
        if self.merge is None:
            return Standing.NEW
        if self.is_namesake:
            return Standing.NAMESAKE
        if self.merge.clashes or character_changes(self.merge.stored, self.merge.result()):
            return Standing.UPDATE
        return Standing.SAME if self.merge.age is Age.SAME else Standing.OLDER

    @property
    def stored(self) -> CharacterRecord | None:
        return self.merge.stored if self.merge else None

    @property
    def clashes(self) -> list[Change]:
        return self.merge.clashes if self.merge and self.standing is Standing.UPDATE else []

    @cached_property
    def changes(self) -> list[Change]:
        """What updating the stored character would change, apart from the clashes."""
        return character_changes(self.merge.stored, self.updated()) if self.merge else []

    def updated(self, taken: Collection[str] = ()) -> CharacterRecord:
        """The stored character once it has taken this copy, which wins the clashes in `taken`."""
        if self.merge is None:
            return self.copy
        is_imposed = self.standing in (Standing.OLDER, Standing.NAMESAKE)
        return self.merge.overwritten() if is_imposed else self.merge.result(taken)

    def update(self, repository: Repository, taken: Collection[str] = ()) -> CharacterRecord:
        """Update the stored character from this copy, or add the copy if it is new."""
        if self.merge is None:
            return self.add(repository)
        return repository.put_character(self.updated(taken))

    def add(self, repository: Repository) -> CharacterRecord:
        """Keep it beside whatever is stored. It keeps its id if that is free."""
        store, copy = repository.stores[self.copy.kind], self.copy
        id = copy.id if copy.id and repository.storage.get(store.key(copy.id)) is None else new_id()
        return repository.put_character(
            replace(copy, id=id, ancestry=copy.marks, updated=repository.clock())
        )


class Arrivals:
    """One batch of arriving characters."""

    def __init__(self, repository: Repository) -> None:
        self._matcher = Matcher(repository.characters())
        self._now = repository.clock()

    def of(self, copy: CharacterRecord) -> Arrival:
        """The arrival of a character that brings its identity, from a link or a file."""
        stored, is_namesake = self._match(copy)
        return self._meeting(copy, stored, is_namesake) if stored else Arrival(copy)

    def of_sheet(
        self,
        copy: CharacterRecord,
        reference: str = "",
        laid_over: Callable[[Sheet], Sheet] | None = None,
    ) -> Arrival:
        """The arrival of a character that is `unidentified`: from an old link, or typed.

        `reference` is that of the state which it was typed over, if it says. `laid_over` fills in
        what it does not state from the stored sheet, and may raise a `Refusal`.
        """
        copy, digest = referred(copy, reference)
        stored, is_namesake = self._match(copy)
        if stored is None:
            return Arrival(copy)
        states = known_states(stored) if digest else ()
        base = next((it for it in states if it.digest == digest), stored)
        try:
            sheet = laid_over(base.sheet) if laid_over else copy.sheet
        except Refusal:
            return Arrival(copy)
        edition = copy.edition or (base.edition if laid_over else None)
        typed = self._as_an_edit(replace(copy, sheet=sheet, edition=edition), stored)
        places = [n for n, mark in enumerate(stored.marks) if digest_of(mark) == digest]
        if places:
            typed = replace(typed, ancestry=stored.marks[: places[-1] + 1])
        is_known = typed.digest in map(digest_of, stored.marks)
        return self._meeting(typed, stored, is_namesake and not is_known)

    def _as_an_edit(self, copy: CharacterRecord, stored: CharacterRecord) -> CharacterRecord:
        """The copy as an edit, whose details win unless they are old. Wounds stay the ledger's."""
        traits, details = stored.traits, stored.details.model_dump()
        for key, value in copy.details.model_dump(exclude_defaults=True).items():
            if not stored.when_replaced(f"{DETAILS}{key}", value):
                details[key] = value
        copy = replace(copy, details=Details(**details))
        if stored.wear or stored.ledger.entries:
            copy = replace(copy, sheet=with_wear(copy.sheet, stored.wear), ledger=stored.ledger)
        edit = HistoryEntry(time=self._now, before=differing(traits, copy.traits))
        return replace(copy, history=(edit,))

    def _match(self, copy: CharacterRecord) -> tuple[CharacterRecord | None, bool]:
        """The stored character, and whether only its name says so."""
        namesakes = self._matcher.namesakes(copy)
        relatives = self._matcher.relatives(copy, [copy.id])
        relatives += (it for it in namesakes if last_shared(it.marks, copy.marks))
        if relatives:
            return relatives[0], False
        return (namesakes[0], True) if len(namesakes) == 1 else (None, False)

    def _meeting(
        self, copy: CharacterRecord, stored: CharacterRecord, is_namesake: bool
    ) -> Arrival:
        self._matcher.claim(stored)
        return Arrival(copy, CharacterMerge(copy, stored, self._now), is_namesake)
