"""Where one action ends and the next begins, so that one undo takes back one tap."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from fightcard.fight.events import Picked
from fightcard.fight.moment import Moment
from fightcard.table.private import Private


@dataclass(slots=True)
class Action:
    """One that is under way. It marks all that it does after its first step as part of it."""

    has_recorded: bool = False
    has_held: bool = False

    def recorded(self, private: Private, start: int, stop: int) -> None:
        forget_from(private, start)
        private.joined += range(start + (not self.has_recorded), stop)
        self.has_recorded |= stop > start

    def held(self, private: Private, seat: int) -> None:
        others = [other for other in private.held_together if other != seat]
        private.held_together = [*others, seat] if self.has_held else others
        self.has_held = True


def forget_from(private: Private, place: int) -> None:
    del private.joined[bisect_left(private.joined, place) :]


def last_start(private: Private, moments: Sequence[Moment]) -> int:
    """How many events came before the last action."""
    start = len(moments) - 2
    while start > 0 and (
        _is_joined(private, start) or _revealed_together(*moments[start : start + 2])
    ):
        start -= 1
    return start


def _is_joined(private: Private, place: int) -> bool:
    at = bisect_left(private.joined, place)
    return private.joined[at : at + 1] == [place]


def _revealed_together(earlier: Moment, later: Moment) -> bool:
    """Secret picks go as one even in a log from elsewhere, or undo would leave one on show."""
    first, second = earlier.event, later.event
    if not (isinstance(first, Picked) and isinstance(second, Picked)):
        return False
    return first.seat in earlier.picks and earlier.has_secrets and not earlier.seals
