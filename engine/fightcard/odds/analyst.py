"""What a system tells the odds and the bots beyond its rules: plans and rules of thumb."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Generic, TypeVar

from fightcard.choices import Choice
from fightcard.errors import Refusal
from fightcard.odds.report import Report
from fightcard.odds.work import Work
from fightcard.protocol import AnyRuleset, Offer, Seat

RulesT = TypeVar("RulesT", bound=AnyRuleset)
PlanT = TypeVar("PlanT")
WrittenPlan = Mapping[str, object]


class Analyst(ABC, Generic[RulesT, PlanT]):
    """Each system's `odds` module names its subclass `ANALYST`.

    It is only ever shown a state and an offer, and neither holds a secret pick.
    """

    def __init__(self, rules: RulesT, plans: Sequence[WrittenPlan | None] = ()) -> None:
        self.rules = rules
        self.plans: dict[Seat, PlanT] = {}
        for seat, plan in enumerate(plans):
            try:
                if plan is not None:
                    self.plans[seat] = self.read_plan(seat, plan)
            except Refusal as refusal:
                raise Refusal(f"Plan {seat + 1}: {refusal}", refusal.field) from None

    @abstractmethod
    def read_plan(self, seat: Seat, plan: WrittenPlan) -> PlanT:
        """Check a plan from a match-up file, raising `Refusal` if this fighter cannot follow it."""

    @abstractmethod
    def planned(self, state: Any, offer: Offer, plan: PlanT) -> Choice | None:
        """The legal pick that a plan calls for; nothing where it is silent or cannot be kept."""

    @abstractmethod
    def sensible(self, state: Any, offer: Offer, random: Random) -> Choice:
        """A quick, legal pick by rule of thumb. It should beat random play and end the fight."""

    @abstractmethod
    def report(self) -> Work[Report]:
        """The odds of the match-up from its start, under its plans."""


AnyAnalyst = Analyst[Any, Any]
