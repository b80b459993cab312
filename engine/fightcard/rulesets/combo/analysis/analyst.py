"""Combo in a match-up file: one maneuver exactly, or with no plan, a simulated fight."""

from dataclasses import dataclass
from random import Random
from typing import Annotated

from pydantic import Field

from fightcard.analysis.analyst import Analyst, WrittenPlan
from fightcard.analysis.chance import percent
from fightcard.analysis.forecast import simulated_report
from fightcard.analysis.report import Report
from fightcard.core.choices import Choice, allows
from fightcard.core.models import Model, checked
from fightcard.core.protocol import Offer, Seat
from fightcard.core.work import Work, ready
from fightcard.errors import Refusal
from fightcard.rulesets.combo.analysis.forecast import PICK_A_DIE_ASSUMPTION, forecast
from fightcard.rulesets.combo.analysis.sensible import sensible_pick
from fightcard.rulesets.combo.rules import Combo
from fightcard.rulesets.combo.state import Attempt, State
from fightcard.rulesets.combo.tokens import MAX_STACK, Token, Tokens

_USER, _TARGET = 0, 1


class _WrittenPlan(Model):
    maneuver: str
    consume: dict[Token, Annotated[int, Field(ge=0, le=MAX_STACK)]] = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Plan:
    attempt: Attempt
    pick: Choice


class ComboAnalyst(Analyst[Combo, State, Plan]):
    def read_plan(self, seat: Seat, plan: WrittenPlan) -> Plan:
        if seat != _USER:
            raise Refusal("Combo takes one plan: the first fighter’s maneuver on the second.")
        written, rules = checked(_WrittenPlan, plan), self.rules
        maneuver = rules.maneuvers.get(written.maneuver)
        if maneuver is None:
            known = ", ".join(rules.maneuvers)
            raise Refusal(f"There is no maneuver called “{written.maneuver[:40]}”. Try: {known}.")
        if _TARGET in rules.side(_USER):
            raise Refusal("The first fighter’s target is the second, but they are on one side.")
        spent = Tokens(**{str(token): count for token, count in written.consume.items()})
        for token, _ in spent.items():
            if token not in maneuver.spends:
                raise Refusal(f"{maneuver.title} cannot consume {token}.", "consume")
            if token in rules.sheets[_TARGET].immunities:
                raise Refusal(f"{rules.names[_TARGET]} is immune to {token}.", "consume")
        if maneuver.spends and not spent:
            kinds = " or ".join(maneuver.spends)
            raise Refusal(f"{maneuver.title} needs “consume”, with some {kinds}.", "consume")
        return Plan(Attempt(_USER, maneuver.key, _TARGET, spent.total), maneuver.on(_TARGET, spent))

    def planned(self, state: State, offer: Offer, plan: Plan) -> Choice | None:
        return plan.pick if allows(offer.options, plan.pick) else None

    def sensible(self, state: State, offer: Offer, random: Random) -> Choice:
        return sensible_pick(self.rules, state, offer)

    def report(self) -> Work[Report]:
        return (
            ready(self._one_maneuver(self.plans[_USER])) if self.plans else simulated_report(self)
        )

    def _one_maneuver(self, plan: Plan) -> Report:
        rules, odds = self.rules, forecast(self.rules.turns, plan.attempt)
        outcomes = {outcome.value: chance for outcome, chance in odds.outcomes.items()}
        lines = (
            f"{rules.names[_USER]} {rules.describe(rules.start(), _USER, plan.pick)}.",
            ", ".join(f"{name.title()} {percent(chance)}" for name, chance in outcomes.items()),
            f"Mean damage {odds.mean_damage:.2f}",
        )
        assumptions = ["One maneuver, with damage counted in full."]
        if plan.attempt.spent:
            assumptions.append("The tokens are taken to be there.")
        if rules.rulings.pick_a_die:
            assumptions.append(PICK_A_DIE_ASSUMPTION)
        figures = {"outcome": outcomes, "mean_damage": odds.mean_damage}
        return Report(figures, lines, " ".join(assumptions))
