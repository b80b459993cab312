"""The state of a Facility fight."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from fightcard.core.powers.status import Statuses
from fightcard.core.protocol import Fate, Seat


class Phase(Enum):
    """A round's steps, in order. The values are the topics of their questions."""

    ATTACK = "attack"
    ROLL = "roll"
    CONSEQUENCE = "consequence"
    PULL = "pull"
    OUTWIT = "outwit"


@dataclass(frozen=True, slots=True)
class Fighter:
    stats: tuple[int, ...]
    """The fighter's stats now, in the order of the sheet."""
    constitution: int
    fate: Fate = Fate.STANDING
    took_consequence: bool = False
    bonus: int = 0
    forced: str = ""
    """The stat that an outwitter has picked for this fighter's next roll."""
    always_pulls: bool = False
    last_resort: str = ""
    """A standing order: the stat to give up rather than drop."""

    @property
    def standing(self) -> bool:
        return self.fate is Fate.STANDING


@dataclass(frozen=True, slots=True)
class Attack:
    seat: Seat
    target: Seat | None
    """The target. None in a single roll, which is against all."""
    rating: int
    clever: bool
    """Whether the attack has the stat that outwits, so that a win outwits instead of hurting."""


@dataclass(frozen=True, slots=True)
class Blow:
    seat: Seat
    target: Seat
    damage: int


@dataclass(frozen=True, slots=True)
class Opening:
    """An outwitter's pending decision."""

    seat: Seat
    target: Seat
    may_escape: bool


@dataclass(frozen=True, slots=True)
class State:
    fighters: tuple[Fighter, ...]
    phase: Phase = Phase.ATTACK
    attacks: tuple[Attack, ...] = ()
    blows: tuple[Blow, ...] = ()
    openings: tuple[Opening, ...] = ()
    """The outwitters' pending decisions, the largest margin first."""
    statuses: Statuses = ()

    @property
    def standing(self) -> list[Seat]:
        return [seat for seat, fighter in enumerate(self.fighters) if fighter.standing]

    @property
    def victims(self) -> list[Seat]:
        return sorted({blow.target for blow in self.blows if self.fighters[blow.target].standing})

    def damage(self, seat: Seat) -> int:
        return sum(blow.damage for blow in self.blows if blow.target == seat)

    def left(self, seat: Seat) -> int:
        """The Constitution that this round's blows would leave."""
        return self.fighters[seat].constitution - self.damage(seat)

    def with_fighter(self, seat: Seat, **changes: Any) -> "State":
        fighters = list(self.fighters)
        fighters[seat] = replace(fighters[seat], **changes)
        return State(
            tuple(fighters), self.phase, self.attacks, self.blows, self.openings, self.statuses
        )

    def without_blows_on(self, seat: Seat) -> "State":
        blows = tuple(blow for blow in self.blows if blow.target != seat)
        return State(self.fighters, self.phase, self.attacks, blows, self.openings, self.statuses)
