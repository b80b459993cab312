"""Facility for the solver and the bots."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from pydantic import Field

from fightcard.choices import Choice
from fightcard.errors import Refusal
from fightcard.facts import Fact
from fightcard.models import Model, Name, checked
from fightcard.odds.analyst import Analyst, WrittenPlan
from fightcard.odds.duels import duel_report, round_split
from fightcard.odds.forecast import forecast, share_line
from fightcard.odds.game import Split
from fightcard.odds.report import Report
from fightcard.odds.work import Work, ready
from fightcard.protocol import Choose, Offer, Roll, Seat
from fightcard.rulesets.facility.facts import Totalled
from fightcard.rulesets.facility.odds import thumb
from fightcard.rulesets.facility.odds.compact import CompactDuel
from fightcard.rulesets.facility.odds.duel import FacilityDuel, Plan, by_difference, is_lethal
from fightcard.rulesets.facility.rules import Facility
from fightcard.rulesets.facility.state import Phase, State


class _WrittenPlan(Model):
    stats: tuple[Name, ...] = Field(min_length=1, max_length=2)


class FacilityAnalyst(Analyst[Facility, Plan]):
    caveat = "Nobody picks after seeing another’s pick or die."

    def read_plan(self, seat: Seat, plan: WrittenPlan) -> Plan:
        stats = tuple(stat.lower() for stat in checked(_WrittenPlan, plan).stats)
        if len(set(stats)) < len(stats):
            raise Refusal(f"The stat “{stats[0]}” is listed twice.", "stats")
        self.rules.attack_choice(seat, stats, None)
        return stats

    def planned(self, state: State, offer: Offer, plan: Plan) -> Choice | None:
        if state.phase is not Phase.ATTACK or state.fighters[offer.seat].forced:
            return None
        target = thumb.weakest_enemy(self.rules, state, offer.seat)
        return self.rules.attack_choice(offer.seat, plan, target)

    def sensible(self, state: State, offer: Offer, random: Random) -> Choice:
        return thumb.sensible(self.rules, state, offer)

    def game(self) -> FacilityDuel | None:
        if len(self.rules.names) > 2:
            return None
        kind = CompactDuel if self.rules.rulings.mode == "rounds" else FacilityDuel
        return kind(self.rules, self.by_plan, self.plans)

    def lethal(self, facts: Sequence[Fact]) -> bool:
        return is_lethal(facts)

    def label(self, state: State, seat: Seat, choice: Choice) -> str:
        if choice.action == "press":
            return f"Presses, forcing {choice['stat']}"
        return super().label(state, seat, choice)

    def split(self, state: State) -> Work[Split | None]:
        roll = self.rules.ask(state)
        if len(self.rules.names) > 2 or not isinstance(roll, Roll):
            return ready(None)
        win = tie = loss = 0.0
        for chance, dice in by_difference(*roll.pools):
            facts = self.rules.apply(state, dice)[1]
            mine, theirs = (fact.total for fact in facts if isinstance(fact, Totalled))
            win += chance * (mine > theirs)
            tie += chance * (mine == theirs)
            loss += chance * (mine < theirs)
        return ready(Split.of(win, tie, loss))

    def report(self) -> Work[Report]:
        fight = yield from forecast(self)
        state = self._sensible_opening() if fight.fights else self.rules.start()
        report = yield from duel_report(self, fight, (yield from round_split(self, state)))
        figures = {**report.figures, "fight": fight.figures() | {"lethal": fight.outlook.lethal}}
        lines = (share_line(fight.lethal),) if self.rules.rulings.mode == "rounds" else ()
        return replace(report, figures=figures, lines=report.lines + lines)

    def _sensible_opening(self) -> State:
        state = self.rules.start()
        question = self.rules.ask(state)
        assert isinstance(question, Choose)
        picks = {
            offer.seat: self.by_plan(state, offer) or thumb.sensible(self.rules, state, offer)
            for offer in question.offers
        }
        return self.rules.apply(state, picks)[0]
