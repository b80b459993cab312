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
from fightcard_web.saved import bout_results
from fightcard_web.saved.keys import id_of, record_data
from fightcard_web.saved.kinds import CHARACTER, EDITION, kind_of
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

    def carry_out(self, taken: Collection[str] = ()) -> None:
        """`taken` has the keys of the clashes that the returning record wins."""
        merge, repository = self.merge, self._repository
        with repository.together():
            if merge and (both := merge.result(taken)):
                if isinstance(both, EditionRecord) and isinstance(merge.copy, EditionRecord):
                    both = both.after(merge.copy)
                self._put(both)
                self._redirect_references(both.id)
                bout_results.after_merge(repository, merge)
                self._count_bouts(both.id)
            elif repository.restore(self.key) == self._id:
                self._count_bouts(self._id)

    def keep_both(self) -> None:
        merge = self.merge
        if not (merge and (apart := merge.apart())):
            raise Refusal("Those two can no longer be kept apart. Look them over again.")
        id = new_id() if merge.stored.id == self._id else self._id
        with self._repository.together():
            self._put(replace(apart, id=id))
            bout_results.after_merge(self._repository, merge, kept_as=id)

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
            # A twin that was here before the deletion had been kept on purpose.
            since = (
                it for it in store.all() if it.updated > self._deleted and it.name == copy.name
            )
            return Matcher(since).relatives(copy, ())
        return []

    def _put(self, record: Editable) -> None:
        self._repository.storage.set(self._store.key(record.id), record.text())
        self._repository.bin.discard(self.key)

    def _redirect_references(self, id: str) -> None:
        """Parties, entrants and fights know a character by the id that it had."""
        if id != self._id and self._store.kind is CHARACTER:
            for key, text in self._repository.records().items():
                with suppress(Refusal):
                    if self._id in text:
                        record = kind_of(key, text).read(record_data(key, text))
                        self._repository.storage.set(
                            key, record.referring_to({self._id: id}).text()
                        )

    def _count_bouts(self, id: str) -> None:
        """A result may have changed while a tournament or one of its entrants was in the bin."""
        if self._store.kind.name in (CHARACTER.name, Tournament.kind):
            for it in self._repository.documents.all(Tournament):
                if id in (it.id, *(entrant.character for entrant in it.document.entrants)):
                    bout_results.count_once(self._repository, it.id)
