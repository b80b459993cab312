"""Joining the ledgers of two copies of one character, so that each fight counts once."""

from functools import reduce
from itertools import combinations

from fightcard.core.wear import Wear, added, wear_on, with_wear
from fightcard.table.ledger import Career, Ledger, each_bout_once

_MOST_TRIED = 8
"""Among how many of a copy's latest wounds those of a bare sheet are looked for."""


def merged_careers(career: Career, other: Career, *, was_other_hurt_last: bool = False) -> Career:
    """The first copy's numbers, with the fights that either copy knows.

    Where nothing else tells two copies of a wound apart, the one that was hurt last is right.
    """
    ours, theirs = _with_fights_for_stated(career, other), _with_fights_for_stated(other, career)
    first, second = (theirs, ours) if was_other_hurt_last else (ours, theirs)
    entries = second.entries | first.entries
    entries |= {id: entries[id].merged(it) for id, it in second.entries.items()}
    # A bout leaves no wounds, so there a tie goes to our copy, which may have the bracket.
    bouts = {id: it for id, it in ours.entries.items() if it.bout}
    entries |= {id: it for id, it in bouts.items() if it.rank == entries[id].rank}
    later = second if second.settlements > first.settlements else first
    ledger = later.model_copy(update={"entries": each_bout_once(entries, bouts)})
    return Career.of(career.sheet, ledger)


def fights_behind_stated(career: Career, other: Career) -> tuple[str, ...] | None:
    """The fights of the other copy that add up to the first one's `stated` wounds, if any do."""
    ours, theirs = career.reconciled(), other.reconciled()
    if not ours.stated or ours.stated == theirs.stated:
        return None
    dealt = _unknown_wounds(ours, theirs)
    earlier, latest = tuple(dealt)[:-_MOST_TRIED], tuple(dealt)[-_MOST_TRIED:]
    for size in range(len(latest) + 1):
        for some in combinations(latest, size):
            total = reduce(added, (dealt[id] for id in (*earlier, *some)), theirs.before)
            if wear_on(with_wear(career.sheet, total)) == ours.stated:
                return (*earlier, *some)
    return None


def may_count_twice(career: Career, other: Career) -> bool:
    """Whether the other's fights may be a part of the first one's `stated` wounds, or else new."""
    ours, theirs = career.reconciled(), other.reconciled()
    if not (ours.stated and ours.before == ours.stated != theirs.stated):
        return False
    return bool(_unknown_wounds(ours, theirs)) and fights_behind_stated(career, other) is None


def _with_fights_for_stated(career: Career, other: Career) -> Ledger:
    ours, theirs = career.reconciled(), other.reconciled()
    if (fights := fights_behind_stated(career, other)) is None:
        return ours
    if ours.before == ours.stated:
        return theirs.model_copy(update={"entries": ours.entries})
    # A rest or an edit has come since, and has settled those fights.
    entries = {id: theirs.entries[id].settled() for id in fights} | ours.entries
    settlements = max(ours.settlements, theirs.settlements + 1)
    return ours.model_copy(update={"entries": entries, "settlements": settlements, "stated": {}})


def _unknown_wounds(ours: Ledger, theirs: Ledger) -> dict[str, Wear]:
    """What each fight that only they know has put on their sheet, even if it was taken back."""
    return {
        id: it.due
        for id, it in theirs.entries.items()
        if id not in ours.entries and (it.state == "written" or it.is_taken_back)
    }
