"""What can happen in a Combo turn."""

from dataclasses import dataclass, field, replace
from enum import Enum

from fightcard.core.facts import Fact, Names
from fightcard.core.powers.scope import signed
from fightcard.core.protocol import Seat
from fightcard.rulesets.combo.maneuvers.model import Outcome
from fightcard.rulesets.combo.tokens import TokenKinds, Tokens

IMPROVISE = "improvise"
"""Stands for a maneuver’s key where the GM entered an adversary’s damage and tokens."""


@dataclass(frozen=True, slots=True)
class Declared(Fact):
    seat: Seat
    maneuver: str
    target: Seat
    """The first of them, for a maneuver on all foes or all allies."""
    spent: Tokens

    def tell(self, names: Names) -> str:
        # A real maneuver is a pick, which the log has told already.
        if self.maneuver != IMPROVISE:
            return ""
        return f"{names[self.seat]} attacks {names[self.target]}, as the GM rules."


@dataclass(frozen=True, slots=True)
class Judged(Fact):
    seat: Seat
    maneuver: str
    successes: int
    needed: int
    outcome: Outcome
    target: Seat | None = None
    """The target, which is named only where one roll is judged against many."""

    def tell(self, names: Names) -> str:
        successes = "1 success" if self.successes == 1 else f"{self.successes} successes"
        whose = "" if self.target is None else f"{names[self.target]}’s "
        return f"{successes} against {whose}{self.needed}: {self.outcome.title()}."


@dataclass(frozen=True, slots=True)
class Hit(Fact):
    seat: Seat
    maneuver: str
    target: Seat
    damage: int
    """The damage in full, even if the target had less health to lose."""
    left: int
    halved_from: int | None = None
    edge: int = 0
    """The damage that conditions added."""

    def tell(self, names: Names) -> str:
        text = f"{names[self.target]} takes {self.damage} damage"
        if self.halved_from is not None:
            half = f"half of {self.halved_from}"
            text += f" ({half}, then {signed(self.edge)})" if self.edge else f", {half}"
        return f"{text} ({self.left} left)." if self.left else f"{text} and falls."

    def gist(self) -> Fact:
        return replace(self, left=0)


@dataclass(frozen=True, slots=True)
class Healed(Fact):
    seat: Seat
    maneuver: str
    target: Seat
    healing: int
    """The healing, counted in full."""
    gained: int
    """The health that came back, which is no more than the target had lost."""
    health: int

    def tell(self, names: Names) -> str:
        if not self.gained:
            return f"{names[self.target]} is already at full health."
        return f"{names[self.target]} regains {self.gained} health ({self.health} now)."

    def gist(self) -> Fact:
        return replace(self, gained=0, health=0)


class Change(Enum):
    GAINED = "{name} gains {tokens}."
    LOST = "{name} loses {tokens}."
    RESISTED = "{name} is immune, and ignores {tokens}."


@dataclass(frozen=True, slots=True)
class TokensChanged(Fact):
    seat: Seat
    maneuver: str
    holder: Seat
    """The target, or the user for a maneuver’s costs."""
    change: Change
    tokens: Tokens
    kinds: TokenKinds = field(repr=False, compare=False)

    def tell(self, names: Names) -> str:
        tokens = self.kinds.told(self.tokens)
        return self.change.value.format(name=names[self.holder], tokens=tokens)


@dataclass(frozen=True, slots=True)
class Shed(Fact):
    seat: Seat
    tokens: Tokens
    kinds: TokenKinds = field(repr=False, compare=False)

    def tell(self, names: Names) -> str:
        return f"{names[self.seat]} sheds {self.kinds.told(self.tokens)}."
