"""What an import would do: shown first, and then done wholly or not at all."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from fightcard.errors import Refusal
from fightcard.formats.records import Editable
from fightcard.formats.records.changes import Change
from fightcard.formats.records.merging import Merge
from fightcard_web.saved import bout_results
from fightcard_web.saved.drafts import Draft, DraftStore
from fightcard_web.saved.keys import FIGHTS, PREFIXES, id_of
from fightcard_web.saved.repository import Repository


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
    kind: str
    title: str
    system: str = ""
    changes: Sequence[Change] = ()
    """What an update does."""
    id: str = ""
    """The id that the record has here."""


@dataclass(frozen=True, slots=True)
class Plan:
    repository: Repository
    steps: Sequence[Step]
    before: Mapping[str, str]
    """The records that it was made for."""
    changes: Mapping[str, str | None]
    drafts: Mapping[str, Draft]
    """The drafts to store, by route."""
    merges: Sequence[Merge[Editable]]
    """One for each record that is both here and in the file, apart from the fights."""
    kept_apart: Mapping[str, Merge[Editable]]
    """The merges that were declined, by the id that the file's copy gets."""
    questions: Sequence[Merge[Editable]]
    """The records that both sides have changed in ways that clash."""
    replaces: bool
    unbinned: Sequence[str]
    """The keys in the bin of the deleted fights that it brings back."""
    binned: Sequence[str]
    """The keys of the records whose present texts go to the bin."""

    @property
    def does_something(self) -> bool:
        return bool(self.changes or self.drafts or self.questions)

    @property
    def is_stale(self) -> bool:
        return self.repository.records() != self.before

    def carry_out(self, taken: Mapping[str, Collection[str]] | None = None) -> None:
        """`taken` has the clashes that the file wins, by the id of the stored record."""
        if self.is_stale:
            raise Refusal("What is stored has changed since the preview. Look it over again.")
        repository, changes = self.repository, dict(self.changes)
        for merge in self.questions:
            if record := merge.result((taken or {}).get(merge.stored.id, ())):
                changes[PREFIXES[record.format] + record.id] = record.text()
        updated = (key for key in changes if key in self.before and not self.replaces)
        fights = {
            id_of(it): repository.fight_summary(id_of(it))
            for it in updated
            if it.startswith(FIGHTS)
        }
        with repository.together(or_refuse=True):
            repository.storage.set_all(changes)
            # A duel by post may end in a file as well as in a link.
            for id, earlier in fights.items():
                repository.after_fight_saved(id, earlier)
            for merge in self.merges:
                bout_results.after_merge(repository, merge)
            for id, merge in self.kept_apart.items():
                bout_results.after_merge(repository, merge, kept_as=id)
            for route, draft in self.drafts.items():
                DraftStore(repository).save(route, draft)
        for key in self.unbinned:
            repository.bin.discard(key)
        repository.bin.put({key: self.before[key] for key in self.binned})
