"""What a system tells the odds and the bots beyond its rules: plans and rules of thumb."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from fightcard.analysis.report import Report
from fightcard.analysis.solver.game import Game, Split, Tally
from fightcard.analysis.solver.solver import Solver
from fightcard.core.choices import Choice, allows
from fightcard.core.facts import capitalised
from fightcard.core.models import MAX_NAME, Sheet
from fightcard.core.powers.calls import (
    CALL,
    with_call,
)
from fightcard.core.powers.rules import PoweredRuleset
from fightcard.core.protocol import Answer, Offer, RulesT, Seat, StateT
from fightcard.core.typed.lenient import meant
from fightcard.core.work import Work, ready
from fightcard.errors import Refusal
from fightcard.fight.header import Header

PlanT = TypeVar("PlanT")
WrittenPlan = Mapping[str, object]

MAX_POSITIONS = 100_000
"""The most positions that are solved exactly. A larger question is simulated."""


class Leap(NamedTuple):
    """A later state of a simulated fight, and the answer to its question."""

    state: Any
    answer: Answer
    rounds: int = 0
    moves: int = 0
    """The rounds that ended on the way there, and the picks and rolls that were made."""


class Analyst(ABC, Generic[RulesT, StateT, PlanT]):
    """One match-up's plans, bot and solver.

    It is only ever shown a state and an offer, and neither holds a secret pick.
    """

    has_dice = True
    tally: Tally | None = None
    caveat = ""
    """A sentence on what this system's odds take for granted."""

    def __init__(self, rules: RulesT, plans: Sequence[WrittenPlan | None] = ()) -> None:
        self.rules = rules
        self.plans: dict[Seat, PlanT] = {}
        self.calls: dict[Seat, str] = {}
        """The power that each plan calls whenever it can be."""
        self._solver: Solver | None = None
        for seat, plan in enumerate(plans):
            try:
                if plan is not None:
                    self.plans[seat] = self.read_plan(seat, self._without_call(seat, plan))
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
    def planned(self, state: StateT, offer: Offer, plan: PlanT) -> Choice | None:
        """The legal pick that a plan calls for; nothing where it is silent or cannot be kept."""

    @abstractmethod
    def sensible(self, state: StateT, offer: Offer, random: Random) -> Choice:
        """A quick, legal pick by rule of thumb. It should beat random play and end the fight."""

    @abstractmethod
    def report(self) -> Work[Report]:
        """The odds of the match-up from its start, under its plans."""

    def leap(self, state: StateT, random: Random) -> Leap | None:
        """Play ahead for sensible bots with no plans, if there is a quicker way than the rules'.

        It must come to the same fight as they would, with the same draws from `random`.
        """
        return None

    def game(self) -> Game[RulesT, StateT] | None:
        """The match-up as a duel that can be solved exactly, if it is one."""
        return None

    def split(self, state: StateT) -> Work[Split | None]:
        """How the round goes, for a duel whose dice are about to be rolled."""
        return ready(None)

    def is_rolled(self, state: StateT) -> bool:
        """Whether this round's dice are in, so that any split would be of the next one."""
        return False

    def label(self, state: StateT, seat: Seat, choice: Choice) -> str:
        """A pick as the coach lists it."""
        told: str = self.rules.describe(state, seat, choice)
        return capitalised(told)

    def by_plan(self, state: StateT, offer: Offer) -> Choice | None:
        if offer.seat not in self.plans:
            return None
        pick = self.planned(state, offer, self.plans[offer.seat])
        if pick and offer.seat in self.calls:
            called = with_call(pick, self.calls[offer.seat])
            return called if allows(offer.options, called) else pick
        return pick

    def solver(self, state: StateT) -> Solver | None:
        """The match-up's solver, unless an exact answer from this state is out of reach."""
        # The GM's amendments could otherwise grow it without end.
        if self._solver is None or self._solver.positions > 2 * MAX_POSITIONS:
            game = self.game()
            if game is None:
                return None
            self._solver = Solver(game)
        return self._solver if self._solver.game.size(state) <= MAX_POSITIONS else None

    def _without_call(self, seat: Seat, plan: WrittenPlan) -> WrittenPlan:
        """The rest of a plan, once the power that it calls has been noted."""
        if CALL not in plan or not isinstance(self.rules, PoweredRuleset):
            return plan
        if (written := plan[CALL]) is not None:
            names = [it.name for it in self.rules.powers.held[seat] if it.when == "called"]
            if (name := written if written in names else meant(written, names)) is None:
                known = f" Try: {', '.join(names)}." if names else ""
                who, wanted = self.rules.names[seat], str(written)[:MAX_NAME]
                raise Refusal(f"{who} has no power to call that is named “{wanted}”.{known}", CALL)
            self.calls[seat] = str(name)
        return {key: value for key, value in plan.items() if key != CALL}


AnyAnalyst = Analyst[Any, Any, Any]
