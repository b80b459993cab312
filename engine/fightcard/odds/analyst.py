"""What a system tells the odds and the bots beyond its rules: plans and rules of thumb."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, Generic, TypeVar

from fightcard import registry
from fightcard.choices import Choice
from fightcard.errors import Refusal
from fightcard.facts import Fact
from fightcard.header import Header
from fightcard.models import Sheet
from fightcard.odds.game import Game, Split
from fightcard.odds.report import Report
from fightcard.odds.solver import Solver
from fightcard.odds.work import Work, ready
from fightcard.protocol import AnyRuleset, Offer, Seat

RulesT = TypeVar("RulesT", bound=AnyRuleset)
PlanT = TypeVar("PlanT")
WrittenPlan = Mapping[str, object]

MAX_POSITIONS = 100_000
"""A larger question is simulated."""


class Analyst(ABC, Generic[RulesT, PlanT]):
    """Each system's `odds` module names its subclass `ANALYST`.

    It is only ever shown a state and an offer, and neither holds a secret pick.
    """

    has_dice = True
    caveat = ""
    """A sentence on what this system's odds take for granted."""

    def __init__(self, rules: RulesT, plans: Sequence[WrittenPlan | None] = ()) -> None:
        self.rules = rules
        self.plans: dict[Seat, PlanT] = {}
        self._solver: Solver | None = None
        for seat, plan in enumerate(plans):
            try:
                if plan is not None:
                    self.plans[seat] = self.read_plan(seat, plan)
            except Refusal as refusal:
                raise Refusal(f"Plan {seat + 1}: {refusal}", refusal.field) from None

    @classmethod
    def sheet_for(cls, header: Header, seat: Seat, plan: WrittenPlan) -> Sheet:
        """The fighter's sheet, with whatever an unchecked plan takes for granted spelled out."""
        return header.fighters[seat]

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

    def game(self) -> Game[RulesT] | None:
        """The match-up as a duel that can be solved exactly, if it is one."""
        return None

    def lethal(self, facts: Sequence[Fact]) -> bool:
        """Whether a fight's last step held a blow that would kill unless pulled."""
        return False

    def split(self, state: Any) -> Work[Split | None]:
        """How the round goes, for a duel whose dice are about to be rolled."""
        return ready(None)

    def label(self, state: Any, seat: Seat, choice: Choice) -> str:
        """A pick as the coach lists it."""
        told: str = self.rules.describe(state, seat, choice)
        return told[:1].upper() + told[1:]

    def by_plan(self, state: Any, offer: Offer) -> Choice | None:
        if offer.seat not in self.plans:
            return None
        return self.planned(state, offer, self.plans[offer.seat])

    def solver(self, state: Any) -> Solver | None:
        """The match-up's solver, unless an exact answer from this state is out of reach."""
        # The GM's amendments could otherwise grow it without end.
        if self._solver is None or self._solver.positions > 2 * MAX_POSITIONS:
            game = self.game()
            if game is None:
                return None
            self._solver = Solver(game)
        return self._solver if self._solver.game.size(state) <= MAX_POSITIONS else None


AnyAnalyst = Analyst[Any, Any]


def analyst_class(system_id: str) -> type[AnyAnalyst]:
    found: type[AnyAnalyst] = registry.part(system_id, "odds").ANALYST
    return found


def new_analyst(header: Header, plans: Sequence[WrittenPlan | None] = ()) -> AnyAnalyst:
    return analyst_class(header.system)(header.rules(), plans)


def shared_analyst(header: Header) -> AnyAnalyst:
    """An analyst without plans that keeps what it has solved, for this fight and its rematches."""
    return _recent_analyst(header.model_copy(update={"id": "0" * 16}).model_dump_json())


@lru_cache(maxsize=2)
def _recent_analyst(header_json: str) -> AnyAnalyst:
    return new_analyst(Header.model_validate_json(header_json))
