"""The states that a record has been through, which tell an older copy of it from a newer one."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from hashlib import sha256
from typing import Annotated

from pydantic import Field

MOST_MARKS = 24
_LAST_TIME = 10**15 - 1

Mark = Annotated[str, Field(pattern=r"^[0-9]{1,15}:[0-9a-f]{8}$")]
"""One state: the millisecond at which it was saved, and a digest of its content."""
Ancestry = Annotated[tuple[Mark, ...], Field(max_length=MOST_MARKS)]
"""A record's latest states, with its present one last."""


class Age(StrEnum):
    """How a copy that arrives stands to the stored one."""

    SAME = "same"
    OLDER = "older"
    NEWER = "newer"
    DIVERGED = "diverged"


def digest(content: str) -> str:
    return sha256(content.encode()).hexdigest()[:8]


def digest_of(mark: Mark) -> str:
    return mark.partition(":")[2]


def time_of(mark: Mark) -> int:
    return int(mark.partition(":")[0])


def with_state(ancestry: Sequence[Mark], content_digest: str, when: datetime) -> Ancestry:
    """The ancestry with a state added, unless it is the present one. A slow clock does no harm."""
    if ancestry and digest_of(ancestry[-1]) == content_digest:
        return tuple(ancestry)
    time = max(0, round(when.timestamp() * 1000), *(time_of(it) + 1 for it in ancestry))
    return (*ancestry, f"{min(time, _LAST_TIME)}:{content_digest}")[-MOST_MARKS:]


def last_shared(ours: Ancestry, theirs: Ancestry) -> tuple[int, int] | None:
    """The place in each of the latest state that both have been through.

    Two devices may reach one content at different times, so after the last mark that they share,
    the digest alone counts.
    """
    shared = [(ours.index(it), place) for place, it in enumerate(theirs) if it in ours]
    found = shared[-1] if shared else None
    our_start, their_start = (found[0] + 1, found[1] + 1) if found else (0, 0)
    later = {digest_of(it): place for place, it in enumerate(ours) if place >= our_start}
    for place in reversed(range(their_start, len(theirs))):
        if digest_of(theirs[place]) in later:
            return later[digest_of(theirs[place])], place
    return found


def age(theirs: Ancestry, ours: Ancestry) -> Age:
    """Which is the later of two copies whose contents differ.

    A copy that was last changed before all that the other remembers is taken to be its ancestor.
    """
    if shared := last_shared(ours, theirs):
        we_moved, they_moved = shared[0] < len(ours) - 1, shared[1] < len(theirs) - 1
        if we_moved != they_moved:
            return Age.OLDER if we_moved else Age.NEWER
    elif time_of(theirs[-1]) < time_of(ours[0]):
        return Age.OLDER
    elif time_of(ours[-1]) < time_of(theirs[0]):
        return Age.NEWER
    return Age.DIVERGED


def proven_age(theirs: Ancestry, ours: Ancestry) -> Age:
    """As `age`, but a copy is later only if it has seen the other's present state itself.

    Equal content proves nothing: one side may have tried and dropped what the other has chosen.
    """
    has_seen_ours, has_seen_theirs = ours[-1] in theirs, theirs[-1] in ours
    if has_seen_ours == has_seen_theirs:
        return Age.DIVERGED
    return Age.NEWER if has_seen_ours else Age.OLDER


def united(ours: Ancestry, theirs: Ancestry) -> Ancestry:
    """The states of both, for a record that descends from both."""
    return tuple(sorted({*ours, *theirs}, key=lambda it: (time_of(it), it)))[-MOST_MARKS:]
