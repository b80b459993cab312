"""Wear: what fights have cost a character, and what they bring to the next one.

A fight is written to a sheet as a difference, so two fights that cost 40 and 20 cost 60, whichever
was played first and whatever the sheet said when each began.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from sys import maxsize
from typing import ClassVar, Generic, NamedTuple, Self

from fightcard.core.editions.edition import Edition
from fightcard.core.editions.lineage import renamed
from fightcard.core.editions.versions import renames_between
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


def wear_moved(wear: Wear, old: Edition, new: Edition) -> dict[str, int]:
    """Wear under the new names. A key such as `stat:energy` ends in a name of the edition's."""
    steps, result = renames_between(old, new), {}
    for key, amount in wear.items():
        kind, colon, name = key.partition(":")
        result[f"{kind}:{renamed(name, steps).lower()}" if colon else key] = amount
    return result


def within(amount: int, most: int) -> int:
    return min(max(0, amount), most)
