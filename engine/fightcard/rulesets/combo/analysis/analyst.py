"""Combo in a match-up file: one maneuver exactly, or with no plan, a simulated fight."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Annotated, Self

from pydantic import Field

from fightcard.analysis.analyst import Analyst, Leap, WrittenPlan
from fightcard.analysis.chance import percent
from fightcard.analysis.forecast import simulated_report
from fightcard.analysis.report import Report
from fightcard.core.choices import Choice, allows
from fightcard.core.models import Model, Name, checked
from fightcard.core.powers.calls import (
    call_of,
    with_call,
)
from fightcard.core.protocol import Offer, Seat
from fightcard.core.work import Work
from fightcard.errors import Refusal
from fightcard.rulesets.combo.analysis.calling import with_sensible_call
from fightcard.rulesets.combo.analysis.forecast import PICK_A_DIE_ASSUMPTION, odds_of
from fightcard.rulesets.combo.analysis.plain_turns import PlainTurns
from fightcard.rulesets.combo.analysis.sensible import SensibleBot, sensible_bot
from fightcard.rulesets.combo.maneuvers.wording import AIMS
from fightcard.rulesets.combo.play.state import Attempt, State
from fightcard.rulesets.combo.rules import Combo
from fightcard.rulesets.combo.tokens import MAX_STACK, MAX_TOKENS, Tokens, spelled

_USER, _TARGET = 0, 1


class _WrittenPlan(Model):
    maneuver: str
    consume: dict[Name, Annotated[int, Field(ge=0, le=MAX_STACK)]] = Field(
        default_factory=dict, max_length=MAX_TOKENS
    )


@dataclass(frozen=True, slots=True)
class Plan:
    attempt: Attempt
    pick: Choice


class ComboAnalyst(Analyst[Combo, State, Plan]):
    def __init__(self, rules: Combo, plans: Sequence[WrittenPlan | None] = ()) -> None:
        super().__init__(rules, plans)
        self.bot = sensible_bot(rules)

    @classmethod
    def playing_like(cls, rules: Combo, bot: SensibleBot) -> Self:
        """An analyst with another bot in place of the usual sensible one."""
        analyst = cls(rules)
        analyst.bot = bot
        return analyst

    def read_plan(self, seat: Seat, plan: WrittenPlan) -> Plan:
        if seat != _USER:
            raise Refusal("Combo takes one plan: the first fighter’s maneuver on the second.")
        written, rules = checked(_WrittenPlan, plan), self.rules
        key = rules.edition.key_of(written.maneuver)
        if key is None:
            known = ", ".join(rules.maneuvers)
            raise Refusal(f"There is no maneuver called “{written.maneuver[:40]}”. Try: {known}.")
        maneuver, target = rules.maneuvers[key], self._target_of(key)
        spent = Tokens({spelled(it, rules.kinds.names): n for it, n in written.consume.items()})
        for token in spent.counts:
            if token not in maneuver.spends:
                raise Refusal(f"{maneuver.label} cannot consume {token}.", "consume")
            if token in rules.sheets[target].immunities:
                raise Refusal(f"{rules.names[target]} is immune to {token}.", "consume")
        if maneuver.spends and not spent:
            kinds = " or ".join(maneuver.spends)
            raise Refusal(f"{maneuver.label} needs “consume”, with some {kinds}.", "consume")
        return Plan(Attempt(_USER, key, target, spent.total), rules.pick(key, target, spent))

    def _target_of(self, key: str) -> Seat:
        """The second fighter; for help, the first in the line-up whom it can reach."""
        rules, maneuver = self.rules, self.rules.maneuvers[key]
        if key not in rules.known[_USER]:
            raise Refusal(f"{rules.names[_USER]} does not know {maneuver.label}.", "maneuver")
        in_reach = rules.targets(rules.start(), _USER, maneuver.aim)
        if _TARGET in in_reach:
            return _TARGET
        if maneuver.is_hostile:
            raise Refusal("The first fighter’s target is the second, but they are on one side.")
        if not in_reach:
            raise Refusal(f"{maneuver.label} aims at {AIMS[maneuver.aim]}, and there is none.")
        return in_reach[0]

    def planned(self, state: State, offer: Offer, plan: Plan) -> Choice | None:
        return plan.pick if allows(offer.options, plan.pick) else None

    def sensible(self, state: State, offer: Offer, random: Random) -> Choice:
        pick = self.bot.pick(state, offer.seat)
        return with_sensible_call(self.rules, state, offer, pick) if state.statuses else pick

    def leap(self, state: State, random: Random) -> Leap | None:
        return self._plain_turns.leap(state, random)

    @cached_property
    def _plain_turns(self) -> PlainTurns:
        return PlainTurns(self.rules, self.bot)

    def report(self) -> Work[Report]:
        if self.plans:
            return self._one_maneuver(self.plans[_USER])
        report = yield from simulated_report(self)
        return replace(report, lines=report.lines + self.rules.warnings())

    def _one_maneuver(self, plan: Plan) -> Report:
        rules, pick = self.rules, with_call(plan.pick, self.calls.get(_USER, ""))
        state, modifiers = rules.start(), rules.turns.modifiers
        maneuver = rules.maneuvers[plan.attempt.maneuver]
        targets: tuple[Seat, ...] = (plan.attempt.target,)
        if maneuver.aims_at_all:
            targets = rules.targets(state, _USER, maneuver.aim)
        if call_of(pick) not in rules.powers.callable(state.statuses, _USER):
            pick = plan.pick
        state, _ = modifiers.calling(state, _USER, pick, targets)
        each = {
            seat: odds_of(
                rules.resolver, modifiers.primed(state, plan.attempt._replace(target=seat))
            )
            for seat in targets
        }
        odds = each[plan.attempt.target]
        outcomes = {outcome.value: chance for outcome, chance in odds.outcomes.items()}
        lines = [
            f"{rules.names[_USER]} {rules.describe(rules.start(), _USER, pick)}.",
            ", ".join(f"{name.title()} {percent(chance)}" for name, chance in outcomes.items()),
            f"Mean damage {odds.mean_damage:.2f}",
        ]
        assumptions = ["One maneuver, with damage counted in full."]
        if plan.attempt.spent:
            assumptions.append("The tokens are taken to be there.")
        if rules.rulings.pick_a_die:
            assumptions.append(PICK_A_DIE_ASSUMPTION)
        figures = {"outcome": outcomes, "mean_damage": odds.mean_damage}
        if len(each) > 1:
            figures["mean_damage_to_all"] = in_all = sum(it.mean_damage for it in each.values())
            lines[1:1] = [f"Against {rules.names[plan.attempt.target]}:"]
            lines.append(f"Mean damage to all {len(each)} targets {in_all:.2f}")
        if maneuver.heals:
            figures["mean_healing"] = odds.mean_healing
            lines.append(f"Mean healing {odds.mean_healing:.2f}, counted in full")
        return Report(figures, tuple(lines), " ".join(assumptions))
