"""Facts: small typed records of what happened. These are the ones that every system shares."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

Names = Sequence[str]


class Fact(ABC):
    __slots__ = ()

    @abstractmethod
    def tell(self, names: Names) -> str:
        """One plain sentence for the log and for posts; empty when there is nothing to say."""


@dataclass(frozen=True, slots=True)
class RoundOver(Fact):
    """Rules keep no history, so the fight counts rounds by these."""

    def tell(self, names: Names) -> str:
        return ""


ROUND_OVER = RoundOver()


@dataclass(frozen=True, slots=True)
class Yielded(Fact):
    seat: int

    def tell(self, names: Names) -> str:
        return f"{names[self.seat]} yields."


@dataclass(frozen=True, slots=True)
class Escaped(Fact):
    seat: int

    def tell(self, names: Names) -> str:
        return f"{names[self.seat]} gets away."


@dataclass(frozen=True, slots=True)
class Amended(Fact):
    seat: int
    label: str
    before: int
    after: int

    def tell(self, names: Names) -> str:
        return f"The GM amends {names[self.seat]}: {self.label} {self.before} → {self.after}."


def listed(words: Sequence[str]) -> str:
    """Join words as a sentence would: A, B and C."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)
