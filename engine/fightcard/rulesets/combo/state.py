"""The state of a Combo fight."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from fightcard.core.protocol import Fate, Seat
from fightcard.rulesets.combo.resolver import Hand, Result
from fightcard.rulesets.combo.tokens import NO_TOKENS, Tokens


class Phase(Enum):
    """A turn’s steps, in order. The values are the topics of their questions."""

    TURN = "turn"
    """Between turns: anyone on the side that is up may go."""
    MANEUVER = "maneuver"
    """A fighter has chosen what to shed, and so must go next."""
    ROLL = "roll"
    DIE = "die"
    DAMAGE = "damage"
    BACKLASH = "backlash"


@dataclass(frozen=True, slots=True)
class Fighter:
    health: int
    tokens: Tokens = NO_TOKENS
    acted: bool = False
    """Their turn in this round is over."""
    yielded: bool = False

    @property
    def standing(self) -> bool:
        return self.health > 0 and not self.yielded

    @property
    def fate(self) -> Fate:
        if self.yielded:
            return Fate.YIELDED
        return Fate.STANDING if self.health else Fate.OUT


@dataclass(frozen=True, slots=True)
class Attempt:
    """A declared maneuver, on its way through the phases."""

    seat: Seat
    maneuver: str
    target: Seat
    spent: int = 0
    hand: Hand | None = None
    result: Result | None = None


@dataclass(frozen=True, slots=True)
class State:
    fighters: tuple[Fighter, ...]
    phase: Phase = Phase.TURN
    actor: Seat | None = None
    """Whose turn has begun."""
    attempt: Attempt | None = None

    def with_fighter(self, seat: Seat, **changes: Any) -> "State":
        fighters = list(self.fighters)
        fighters[seat] = replace(fighters[seat], **changes)
        return State(tuple(fighters), self.phase, self.actor, self.attempt)

    def at(self, phase: Phase, attempt: Attempt) -> "State":
        return State(self.fighters, phase, attempt.seat, attempt)
