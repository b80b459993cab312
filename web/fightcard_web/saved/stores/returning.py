"""A record that comes out of the bin is one with any copy of it that has arrived since."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from fightcard.errors import Refusal
from fightcard.formats.records import Editable, EditionRecord, Record
from fightcard.formats.records.ancestry import Age, last_shared
from fightcard.formats.records.merging import Merge
from fightcard_web.saved.keys import id_of, record_data
from fightcard_web.saved.kinds import CHARACTER, EDITION, kind_of
from fightcard_web.saved.stores.store import EditableStore, Store


def merge_on_return(
    stores: Mapping[str, Store[Record]], home: str, text: str, now: datetime
) -> Merge[Editable] | None:
    """`home` is the key that it had. There is no merge if nothing stored is known to be it."""
    store = stores[kind_of(home, text).name]
    if not isinstance(store, EditableStore):
        return None
    with suppress(Refusal):
        copy, ours = store.kind.read(record_data(home, text)), store.get(id_of(home))
        if ours is None and store.kind is EDITION:  # One that came by link has an id of its own.
            ours = next((it for it in store.all() if it.alias == copy.alias), None)
        if ours is not None:
            merge = store.kind.merge(copy, ours, now)
            are_related = copy.alias == ours.alias or last_shared(ours.marks, copy.marks)
            if are_related or store.kind is CHARACTER or merge.age is Age.DIVERGED:
                return merge
    return None


def needs_answers(merge: Merge[Editable] | None) -> bool:
    """A character loses nothing by a clash, since its history keeps what is replaced."""
    return bool(merge and merge.stored.kind != CHARACTER.name and merge.clashes)


def joined(merge: Merge[Editable]) -> Editable | None:
    """The one record, in which the returning copy wins any clash and keeps all its versions."""
    both = merge.result([it.key for it in merge.clashes])
    if isinstance(both, EditionRecord) and isinstance(merge.copy, EditionRecord):
        return both.after(merge.copy)
    return both
