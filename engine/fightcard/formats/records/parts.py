"""The states that each part of a document has been through, so that two copies can be merged.

A part's key is a dotted path, and its value is JSON data, or `None` while it is absent. Only
digests are kept, so a copy for somebody else does not hold a note that was erased.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from fightcard.formats.records.ancestry import (
    Age,
    Ancestry,
    digest,
    digest_of,
    proven_age,
    time_of,
    united,
    with_state,
)

MOST_PARTS = 1_000
_MOST_MARKS = 8


@dataclass(frozen=True, slots=True)
class Parts:
    values: Mapping[str, object]
    ancestries: Mapping[str, Ancestry]
    """A part needs none while it has the value that its document or its parent began with."""

    def marks(self, key: str) -> Ancestry:
        """Empty for a part that this copy has never had."""
        value = self.values.get(key)
        return self.ancestries.get(key) or (() if value is None else (f"0:{_digest(value)}",))

    def changed_to(self, values: Mapping[str, object], when: datetime) -> dict[str, Ancestry]:
        """The ancestries after an edit."""
        ancestries = dict(self.ancestries)
        new = values.keys() - self.values.keys()
        for key in {*values, *self.values}:
            # What comes inside a new part has no copy that could have added it too.
            if values.get(key) != self.values.get(key) and _parent(key) not in new:
                ancestries[key] = with_state(self.marks(key), _digest(values.get(key)), when)
        return pruned(ancestries, values)

    def age_beside(self, ours: "Parts", key: str) -> Age:
        """Clocks decide nothing here: parts that share no state have diverged."""
        theirs, mine = self.marks(key), ours.marks(key)
        if self.values.get(key) == ours.values.get(key):
            return Age.SAME
        if not (theirs and mine):
            return Age.NEWER if theirs else Age.OLDER
        return proven_age(theirs, mine)

    def prevailing(self, other: "Parts", key: str, when: datetime) -> Ancestry:
        """The ancestry of a part that keeps this copy's value, having seen the other's."""
        ours = self.marks(key)
        both = united(ours, other.marks(key))
        return with_state(both, digest_of(ours[-1]), when) if ours else both


def pruned(ancestries: Mapping[str, Ancestry], values: Mapping[str, object]) -> dict[str, Ancestry]:
    """Within bounds, and without those that say nothing or whose part was inside a deleted one.

    The first state is kept, since any copy that never touched the part is still in it.
    """
    blank, kept = Parts(values, {}), {}
    for key, marks in ancestries.items():
        is_orphan = _parent(key) in ancestries and values.get(_parent(key)) is None
        if marks and marks != blank.marks(key) and not is_orphan:
            kept[key] = (marks[0], *marks[1:][1 - _MOST_MARKS :])
    latest = sorted(kept, key=lambda key: (time_of(kept[key][-1]), key))[-MOST_PARTS:]
    return {key: kept[key] for key in sorted(latest)}


def _parent(key: str) -> str:
    return key.rpartition(".")[0]


def _digest(value: object) -> str:
    return digest(json.dumps(value, sort_keys=True))
