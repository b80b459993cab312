"""Diceless BESM for the odds and the bots. Nothing is left to chance, so every answer is exact."""

from dataclasses import asdict
from random import Random

from fightcard.analysis.analyst import Analyst, WrittenPlan
from fightcard.analysis.report import Report
from fightcard.core.choices import Choice, allows
from fightcard.core.models import Model, checked
from fightcard.core.powers.calls import (
    with_call,
)
from fightcard.core.protocol import Done, Offer, Seat
from fightcard.core.work import Work, ready
from fightcard.rulesets.besm.analysis.game import BesmGame
from fightcard.rulesets.besm.analysis.playing import (
    accepted,
    engage_evenly,
    paired_off,
    played_out,
    spending,
)
from fightcard.rulesets.besm.break_evens import (
    Assumption,
    BreakEvens,
    best_call,
    best_stance,
    break_evens,
    break_evens_from,
    safe_spend,
)
from fightcard.rulesets.besm.play.facts import count_rerolls
from fightcard.rulesets.besm.play.state import State
from fightcard.rulesets.besm.rules import ACCEPT, FLEE, Besm


class Plan(Model):
    """What a fighter commits in the opening. A long combat is then accepted as it stands."""

    energy: int = 0
    rerolls: int = 0
    weapon: int | None = None
    facing: Seat | None = None
    """Whom to face. It counts from 0, as `weapon` does, and left out each is the best one."""


class BesmAnalyst(Analyst[Besm, State, Plan]):
    has_dice = False

    def read_plan(self, seat: Seat, plan: WrittenPlan) -> Plan:
        read, state = checked(Plan, plan), paired_off(self.rules)
        options = self.rules.offer(state, seat).options
        self.rules.check(state, seat, options, self._opening(state, seat, read))
        return read

    def planned(self, state: State, offer: Offer, plan: Plan) -> Choice | None:
        if offer.options[0].action == "engage":
            return engage_evenly(self.rules, state, offer.seat)
        is_long = state.fighters[offer.seat].has_committed
        pick = ACCEPT if is_long else self._opening(state, offer.seat, plan)
        return pick if allows(offer.options, pick) else None

    def sensible(self, state: State, offer: Offer, random: Random) -> Choice:
        """Spend what makes a quick win certain, or else all; flee from a certain defeat."""
        rules, seat = self.rules, offer.seat
        if offer.options[0].action == "engage":
            return engage_evenly(rules, state, seat)
        fighter, call = state.fighters[seat], best_call(rules, state, seat)
        state = rules.calling(state, seat, call)
        at_best = break_evens(rules, state, seat, Assumption.HOLDS, fighter.rerolls)
        if fighter.has_committed and at_best.tie is None:
            return FLEE
        spend = safe_spend(rules, state, seat)
        return with_call(rules.spend(state, seat, *spend, **best_stance(rules, state, seat)), call)

    def game(self) -> BesmGame | None:
        return BesmGame(self.rules, self.by_plan) if len(self.rules.names) == 2 else None

    def opening(self, state: State, seat: Seat) -> Choice:
        """What a fighter commits as a clash begins: their plan, or else everything."""
        planned = self.by_plan(state, self.rules.offer(state, seat))
        return planned or spending(self.rules, state, seat, all_out=True)

    def report(self) -> Work[Report]:
        """The fight played out. A brawl's figures are those of its first clashes."""
        rules, start = self.rules, paired_off(self.rules)
        picks = {seat: self.opening(start, seat) for seat in start.fighting}
        first = rules.apply(start, picks)[0]
        steps = list(played_out(rules, self.opening, self._accepting))
        facts = [fact for _, told in steps for fact in told]
        done = rules.ask(steps[-1][0])
        assert isinstance(done, Done)
        closest = [
            min(
                (p for p in first.pairings or first.earlier if seat in p.seats),
                key=lambda p: p.lead(seat),
            )
            for seat in picks
        ]
        evens = self._break_evens(picks, picks[0].number("rerolls"))
        figures = {
            "totals": [pairing.total(seat).value for seat, pairing in enumerate(closest)],
            "margin": closest[0].lead(0),
            "length": rules.length(closest[0]).name,
            "winners": list(done.winners),
            "break_evens": asdict(evens),
        }
        lines = [text for fact in facts if (text := fact.tell(rules.names))]
        who, rerolls = rules.names[0], start.fighters[0].rerolls
        if evens.win is None and (with_all := self._break_evens(picks, rerolls)) != evens:
            who, evens = f"{who}, with {count_rerolls(rerolls)} applied", with_all
        lines.append(f"{who}: {evens.told()}.")
        return ready(Report(figures, tuple(lines), self._assumption()))

    def _accepting(self, state: State, seat: Seat) -> Choice:
        planned = self.by_plan(state, self.rules.offer(state, seat))
        return planned or accepted(self.rules, state, seat)

    def _opening(self, state: State, seat: Seat, plan: Plan) -> Choice:
        stance = best_stance(self.rules, state, seat)
        if plan.weapon is not None and (plan.weapon or "weapon" in stance):
            stance["weapon"] = plan.weapon
        if plan.facing is not None:
            stance["facing"] = plan.facing
        return self.rules.spend(state, seat, plan.energy, plan.rerolls, **stance)

    def _break_evens(self, picks: dict[Seat, Choice], rerolls: int) -> BreakEvens:
        """The first fighter's with so many re-rolls, and everything else as picked."""
        state = paired_off(self.rules)
        unburned = Choice.of(
            picks[0].action, **dict(picks[0].args) | {"energy": 0, "rerolls": rerolls}
        )
        for seat, pick in (picks | {0: unburned}).items():
            state = self.rules.after_pick(state, seat, pick)
        return break_evens_from(self.rules, self.rules.after_calls(state, picks)[0], 0)

    def _assumption(self) -> str:
        if self.rules.sides.is_brawl:
            return (
                "The fighters are spread evenly, and the totals are of the first clashes. As each "
                "clash begins they spend what their plans say, or else all that they have left."
            )
        if not self.plans and self.rules.powers.exist:
            return "Everyone goes all out, and in each exchange calls the power that helps most."
        if not self.plans:
            return "Everyone goes all out, which is best play."
        others = (
            "" if len(self.plans) == len(self.rules.names) else " Those without one go all out."
        )
        return f"Each fighter spends what their plan says, once, and nobody flees.{others}"
