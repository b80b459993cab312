"""Checks outside combat, where every roll is a 6."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from fightcard.core.models import Model
from fightcard.rulesets.besm.sheet import MAX_LEVEL

ROLL = 6

Number = Annotated[int, Field(ge=-MAX_LEVEL, le=MAX_LEVEL)]


@dataclass(frozen=True, slots=True)
class Outcome:
    total: int
    against: int
    verdict: str


class Check(Model):
    value: Number
    """The Stat, with any Skill."""
    modifier: Number = 0
    against: Number
    """The Target Number or, in an opposed check, the other side's value."""
    opposed: bool = False

    def outcome(self) -> Outcome:
        total = ROLL + self.value + self.modifier
        against = self.against + (ROLL if self.opposed else 0)
        gap = abs(total - against)
        if not gap:
            verdict = "A tie" if self.opposed else "Just succeeds"
        elif self.opposed:
            verdict = f"{'Wins' if total > against else 'Loses'} by {gap}"
        else:
            verdict = f"{'Succeeds' if total > against else 'Fails'} by {gap}"
        return Outcome(total, against, verdict)
