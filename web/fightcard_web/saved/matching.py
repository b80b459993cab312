"""Finding the stored record that an arriving one is a copy of."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import islice
from typing import Generic

from fightcard.formats.records import Editable
from fightcard.formats.records.ancestry import Age, digest_of, last_shared
from fightcard.formats.records.base import id_from
from fightcard_web.saved.stores.store import E

_MOST_COMPARED = 8
"""Bounds the work where hundreds of records are alike."""


def possible_ids(id: str, content: str) -> Iterator[str]:
    """A record's own id, and then spare ones that are the same at each import."""
    while True:
        yield id
        id = id_from(id + content)


class Matcher(Generic[E]):
    """Finds the stored records that one batch of arrivals of one kind are copies of.

    Each stored record answers for one at most.
    """

    def __init__(self, stored: Iterable[E], spoken_for: Container[str] = ()) -> None:
        """A record whose id is `spoken_for` matches only the arrival with that id."""
        self.records = {it.id: it for it in stored}
        self._claimed: set[str] = set()
        self._ids: dict[str, list[str]] = defaultdict(list)
        """The stored records' ids by each mark, alias and name."""
        for it in self.records.values():
            for sign in () if it.id in spoken_for else (*it.marks, it.alias, _name(it)):
                self._ids[sign].append(it.id)

    def claim(self, record: E) -> None:
        """An arrival has become this record."""
        self.records[record.id] = record
        self._claimed.add(record.id)

    def relatives(self, copy: E, ids: Iterable[str]) -> list[E]:
        """The records with these ids, and those that prove to be the copy under another id.

        The closest comes first.
        """
        found = {id: self.records[id] for id in ids if id in self.records}
        # Two arrivals of one batch are never states of each other.
        found = {
            id: it
            for id, it in found.items()
            if id not in self._claimed or it.digest == copy.digest
        }
        digests = set(map(digest_of, copy.marks))
        ancestors = (it for it in self.namesakes(copy) if it.digest in digests)
        others = (it for sign in (*copy.marks, copy.alias) for it in self._unclaimed(sign))
        found |= {it.id: it for it in (*others, *ancestors) if it.id not in found}
        alike = (it for it in found.values() if it.system == copy.system)
        return sorted(alike, key=lambda it: _remoteness(copy, it))

    def namesakes(self, copy: E) -> list[E]:
        return self._unclaimed(_name(copy))

    def _unclaimed(self, sign: str) -> list[E]:
        ids = (id for id in self._ids.get(sign, ()) if id not in self._claimed)
        return [self.records[id] for id in islice(ids, _MOST_COMPARED)]


def _name(record: Editable) -> str:
    return f"{record.system} {record.name.casefold()}"


def _remoteness(copy: Editable, stored: Editable) -> tuple[bool, ...]:
    age = copy.age_beside(stored)
    return age is not Age.SAME, not last_shared(stored.marks, copy.marks), age is Age.DIVERGED
