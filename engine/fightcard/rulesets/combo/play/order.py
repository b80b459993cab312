"""Who may act and whom they can reach. It follows from who stands and who has acted."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from fightcard.core.protocol import Seat
from fightcard.rulesets.combo.maneuvers.model import Aim

Seats = tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class Order:
    standing: Seats
    acted: frozenset[Seat]
    """The seats whose turn in this round is over."""
    winners: Seats
    """The whole of the side that has won, if one has."""
    is_over: bool
    """Whether the fight is over. With nobody standing it is, and has no winner."""
    up: Seats
    """The seats that may go next: the heroes in any order, then the adversaries."""
    reach: tuple[Mapping[Aim, Seats], ...] = field(compare=False, repr=False)
    """The fighters who can be targets, by seat and then by aim."""


def order_of(heroes: Seats, is_standing: tuple[bool, ...], acted: frozenset[Seat]) -> Order:
    seats = range(len(is_standing))
    standing = tuple(seat for seat in seats if is_standing[seat])
    party = tuple(seat for seat in standing if seat in heroes)
    foes = tuple(seat for seat in standing if seat not in heroes)
    adversaries = tuple(seat for seat in seats if seat not in heroes)
    waiting = (tuple(seat for seat in side if seat not in acted) for side in (party, foes))
    return Order(
        standing,
        acted,
        winners=() if bool(party) == bool(foes) else heroes if party else adversaries,
        is_over=not (party and foes),
        up=next(filter(None, waiting), ()),
        reach=_reaches(len(seats), heroes, party, foes),
    )


@lru_cache(maxsize=1_024)
def _reaches(seats: int, heroes: Seats, party: Seats, foes: Seats) -> tuple[dict[Aim, Seats], ...]:
    """The same all through a round in which nobody falls."""
    return tuple(
        reach_of(seat, party, foes) if seat in heroes else reach_of(seat, foes, party)
        for seat in range(seats)
    )


def reach_of(seat: Seat, friends: Seats, foes: Seats) -> dict[Aim, Seats]:
    allies = tuple(friend for friend in friends if friend != seat)
    return {
        "foe": foes,
        "all_foes": foes,
        "ally": allies,
        "all_allies": allies,
        "self": (seat,),
        "ally_or_self": friends,
    }
