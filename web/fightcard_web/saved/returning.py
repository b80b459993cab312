"""A record that comes out of the bin is one with any copy of it that has arrived since."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from fightcard.errors import Refusal
from fightcard.fight.header import new_id
from fightcard.formats.records import Editable, EditionRecord
from fightcard.formats.records.ancestry import Age, last_shared
from fightcard.formats.records.changes import Change
from fightcard.formats.records.merging import Merge
from fightcard.table.merging import Relation
from fightcard.table.restoring import take_copy
from fightcard_web.saved import bout_results
from fightcard_web.saved.keys import FIGHTS, id_of, record_data
from fightcard_web.saved.kinds import CHARACTER, EDITION, FIGHT, kind_of
from fightcard_web.saved.matching import Matcher
from fightcard_web.saved.models.tournament import Tournament
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.stores.bin import origin_of
from fightcard_web.saved.stores.store import EditableStore


class Return:
    """What restoring one entry of the bin would do."""

    def __init__(self, repository: Repository, key: str) -> None:
        self.key = key
        self.merge: Merge[Editable] | None = None
        """Its merge with the stored record that is known to be it, if there is one."""
        self._repository = repository
        self._deleted, home = origin_of(key)
        text = repository.bin.text(key)
        self._store = repository.stores[kind_of(home, text).name]
        self._id = id_of(home)
        if isinstance(store := self._store, EditableStore):
            with suppress(Refusal):  # A damaged record comes back as it is.
                self.merge = self._merge(store, store.kind.read(record_data(home, text)))

    @property
    def clashes(self) -> list[Change]:
        return self.merge.clashes if self.merge else []

    @property
    def needs_answers(self) -> bool:
        return bool(self.clashes) or self.may_be_a_twin

    @property
    def may_be_a_twin(self) -> bool:
        """Whether it is like a character with another id, who may have been kept on purpose."""
        return bool(
            self.merge and self._store.kind is CHARACTER and self.merge.stored.id != self._id
        )

    @property
    def can_be_kept_apart(self) -> bool:
        return self.may_be_a_twin or bool(self.merge and self.merge.apart())

    def carry_out(self, taken: Collection[str] = ()) -> None:
        """`taken` has the keys of the clashes that the returning record wins."""
        merge = self.merge
        with self._repository.together():
            if merge and (both := merge.result(taken)):
                if isinstance(both, EditionRecord) and isinstance(merge.copy, EditionRecord):
                    both = both.after(merge.copy)
                self._put(both)
                self._redirect_references(both.id)
                bout_results.after_merge(self._repository, merge)
                self._count_bouts(both.id)
            elif not self._join_fight():
                self._as_it_was()

    def keep_both(self) -> None:
        merge = self.merge
        with self._repository.together():
            if merge and (apart := merge.apart()):
                id = new_id() if merge.stored.id == self._id else self._id
                self._put(replace(apart, id=id))
                bout_results.after_merge(self._repository, merge, kept_as=id)
            else:
                self._as_it_was()

    def _as_it_was(self) -> None:
        self._count_bouts(self._repository.restore(self.key))

    def _join_fight(self) -> bool:
        """Whether it is a fight that has arrived again, and the two logs agree."""
        repository = self._repository
        with suppress(Refusal):
            if self._store.kind is FIGHT and (table := repository.table(self._id)):
                copy = FIGHT.read(record_data(FIGHTS + self._id, repository.bin.text(self.key)))
                if take_copy(table, copy.table, has_private=True) is not Relation.DIFFERS:
                    repository.save_table(self._id, table)
                    if copy.title:
                        repository.rename_fight(self._id, copy.title)
                    repository.bin.discard(self.key)
                    return True
        return False

    def _merge(self, store: EditableStore[Editable], copy: Editable) -> Merge[Editable] | None:
        ours = store.get(self._id) or next(iter(self._under_other_ids(store, copy)), None)
        if ours is None:
            return None
        merge = store.kind.merge(copy, ours, self._repository.clock())
        # What an import replaced by the clocks alone comes back beside its replacement.
        are_related = copy.alias == ours.alias or last_shared(ours.marks, copy.marks)
        is_one = are_related or store.kind is CHARACTER or merge.age is Age.DIVERGED
        return merge if is_one else None

    def _under_other_ids(self, store: EditableStore[Editable], copy: Editable) -> list[Editable]:
        """An edition's link holds no record's id, and nor does a character's old one."""
        if store.kind is EDITION:
            return [it for it in store.all() if it.alias == copy.alias]
        if store.kind is CHARACTER:
            return Matcher(it for it in store.all() if it.name == copy.name).relatives(copy, ())
        return []

    def _put(self, record: Editable) -> None:
        self._repository.storage.set(self._store.key(record.id), record.text())
        self._repository.bin.discard(self.key)

    def _redirect_references(self, id: str) -> None:
        """Parties, entrants and fights, deleted too, know a character by the id that it had."""
        if id == self._id or self._store.kind is not CHARACTER:
            return
        repository = self._repository
        for key, text in repository.records().items():
            if redirected := self._redirected(key, text, id):
                repository.storage.set(key, redirected)
        for key in (it.key for it in repository.bin.contents()):
            if redirected := self._redirected(origin_of(key)[1], repository.bin.text(key), id):
                repository.bin.rewrite(key, redirected)

    def _redirected(self, key: str, text: str, id: str) -> str | None:
        """Nothing for a record that is damaged, or does not mention the returning one."""
        with suppress(Refusal):
            if self._id in text:
                record = kind_of(key, text).read(record_data(key, text))
                return record.referring_to({self._id: id}).text()
        return None

    def _count_bouts(self, id: str) -> None:
        """A result may have changed while its entrant was in the bin."""
        if self._store.kind is not CHARACTER:
            return
        for it in self._repository.documents.all(Tournament):
            is_entered = any(entrant.character == id for entrant in it.document.entrants)
            if is_entered and it.updated >= self._deleted:
                bout_results.count_once(self._repository, it.id)
