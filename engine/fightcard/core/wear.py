"""Wear: what fights have cost a character, and what they bring to the next one.

A fight is written to a sheet as a difference, so two fights that cost 40 and 20 cost 60, whichever
was played first and whatever the sheet said when each began.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from sys import maxsize
from typing import ClassVar, Generic, NamedTuple, Self, cast

from fightcard.core.editions.edition import Edition
from fightcard.core.editions.lineage import Renames, renamed
from fightcard.core.facts import isolated
from fightcard.core.models import Sheet
from fightcard.core.protocol import Seat, StateT
from fightcard.errors import Refusal

Wear = Mapping[str, int]
"""Amounts lost, by keys of the system's own. They are stored, so they never change."""

DEAD = "dead"
"""The key that is 1 for the dead. A rest leaves it."""


class Reserve(NamedTuple):
    """The main thing that a character has to lose, such as Health."""

    label: str
    left: int
    full: int


class WornSheet(Sheet, ABC):
    """The sheet of a system in which something carries over."""

    main_wear: ClassVar[str]
    """The key under which its `reserve` is lost."""

    @property
    def reserve(self) -> Reserve:
        key = self.main_wear
        full = self.with_wear({key: maxsize}).wear.get(key, 0)
        return Reserve(self.wear_label(key, full), full - self.wear.get(key, 0), full)

    @property
    def injurable(self) -> Mapping[str, int]:
        """The ratings that users name and that a fight can lower, in their order."""
        return {}

    @property
    @abstractmethod
    def wear(self) -> Wear: ...

    @abstractmethod
    def with_wear(self, wear: Wear) -> Self:
        """A copy with this much wear in all, each amount between 0 and what there is to lose."""

    @abstractmethod
    def wear_label(self, key: str, amount: int) -> str:
        """What is lost under a key, to follow that amount: "Health"."""

    def why_unfit(self) -> str | None:
        """Why they cannot fight as they are, to follow their name: "is out, and needs a rest"."""
        return None

    def rested(self) -> Self:
        return self.with_wear({DEAD: self.wear.get(DEAD, 0)})

    def tell_wear(self, wear: Wear) -> str:
        """The wear in words, such as "−4 Constitution, −3 energy". It is empty if there is none."""
        parts = [
            f"{-amount:+} {self.wear_label(key, amount)}".replace("-", "\N{MINUS SIGN}", amount > 0)
            for key, amount in wear.items()
            if amount and key != DEAD
        ]
        return ", ".join(parts + ["dead"] * (wear.get(DEAD, 0) > 0))


class Wearing(ABC, Generic[StateT]):
    """A second base for the `Ruleset` of a system whose sheets are `WornSheet`s."""

    @abstractmethod
    def wear(self, state: StateT, seat: Seat) -> Wear:
        """All that a fighter has lost in this state, counting what they came with."""


def wear_on(sheet: Sheet) -> Wear:
    """The wear of a sheet of any system, including one in which nothing carries over."""
    return sheet.wear if isinstance(sheet, WornSheet) else {}


def with_wear(sheet: Sheet, wear: Wear) -> Sheet:
    return sheet.with_wear(wear) if isinstance(sheet, WornSheet) else sheet


def check_fit(sheets: Iterable[WornSheet]) -> None:
    """Refuse a line-up with anyone who cannot fight. Call it from `Ruleset.set_up`."""
    for sheet in sheets:
        if reason := sheet.why_unfit():
            raise Refusal(f"{isolated(sheet.name)} {reason}.")


def added(first: Wear, second: Wear) -> dict[str, int]:
    """The sum of two wears, without the amounts that come to 0."""
    sums = {key: first.get(key, 0) + second.get(key, 0) for key in {**first, **second}}
    return {key: amount for key, amount in sums.items() if amount}


def less(first: Wear, second: Wear) -> dict[str, int]:
    return added(first, {key: -amount for key, amount in second.items()})


def wear_renamed(wear: Wear, steps: Sequence[Renames]) -> dict[str, int]:
    """Wear under new names. A key such as `stat:energy` ends in the name of a rating."""
    result = {}
    for key, amount in wear.items():
        kind, colon, name = key.partition(":")
        result[f"{kind}:{renamed(name, steps).lower()}" if colon else key] = amount
    return result


def names_worn(wear: Wear) -> set[str]:
    """The names of the ratings that have lost something."""
    return {key.partition(":")[2] for key in wear if ":" in key}


def own_renames(old: Sheet, new: Sheet, edition: Edition) -> Renames:
    """The ratings that a character's player has renamed between two states under one edition.

    No record is kept of these, so a name that has gone is paired with one that has come: the one
    with its rating, or else the one in its place.
    """
    if not (isinstance(old, WornSheet) and old.injurable):
        return ()
    was, now = (cast(WornSheet, edition.fitted(it)).injurable for it in (old, new))
    gone = [it for it in was if it not in now and it not in names_worn(wear_on(new))]
    come = [it for it in now if it not in was and it not in names_worn(old.wear)]

    def likeness(pair: tuple[str, str]) -> tuple[bool, bool]:
        before, after = pair
        return was[before] == now[after], list(was).index(before) == list(now).index(after)

    renames: dict[str, str] = {}
    for before, after in sorted(product(gone, come), key=likeness, reverse=True):
        is_free = before not in renames and after not in renames.values()
        if is_free and any(likeness((before, after))):
            renames[before] = after
    return tuple(renames.items())


def within(amount: int, most: int) -> int:
    return min(max(0, amount), most)
