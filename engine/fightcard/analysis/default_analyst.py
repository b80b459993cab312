"""The odds and the sensible bot of a system that supplies none: all from its offers and gauges."""

from collections.abc import Hashable
from itertools import islice
from math import prod
from random import Random

from fightcard.analysis.analyst import Analyst, WrittenPlan
from fightcard.analysis.bots.bots import at_random
from fightcard.analysis.duels import duel_report
from fightcard.analysis.forecast import forecast
from fightcard.analysis.report import Report
from fightcard.analysis.simulation import rolled
from fightcard.analysis.solver.game import Game
from fightcard.core.choices import Choice, allows
from fightcard.core.models import checked
from fightcard.core.protocol import AnyRuleset, Choose, Done, Offer, Roll, Seat
from fightcard.core.work import Work
from fightcard.fight.events import Chosen

_MOST_PICKS = 12
_TRIALS = 6


class _GaugedGame(Game[AnyRuleset, Hashable]):
    def size(self, state: Hashable) -> int:
        """Takes it that whatever can grow in a state is one of its gauges."""
        return prod(len(it.allowed) for seat in (0, 1) for it in self.rules.gauges(state, seat))


class DefaultAnalyst(Analyst[AnyRuleset, Hashable, Choice]):
    """A plan is an `action` with its arguments, and a higher gauge is taken to be better."""

    def read_plan(self, seat: Seat, plan: WrittenPlan) -> Choice:
        args = {name: value for name, value in plan.items() if name != "action"}
        pick = checked(Chosen, {"seat": seat, "action": plan.get("action"), "args": args}).choice
        state = self.rules.start()
        question = self.rules.ask(state)
        if isinstance(question, Choose) and (offer := question.offer(seat)):
            self.rules.check(state, seat, offer.options, pick)
        return pick

    def planned(self, state: Hashable, offer: Offer, plan: Choice) -> Choice | None:
        return plan if allows(offer.options, plan) else None

    def sensible(self, state: Hashable, offer: Offer, random: Random) -> Choice:
        """The pick that leaves the best lead, over a few trials up to the next question."""
        picks = list(islice(offer.choices(), _MOST_PICKS + 1))
        if len(picks) > _MOST_PICKS:
            picks = [at_random(offer, random) for _ in range(_MOST_PICKS)]
        return max(
            picks,
            key=lambda pick: sum(
                self._trial(state, offer.seat, pick, random) for _ in range(_TRIALS)
            ),
        )

    def game(self) -> Game[AnyRuleset, Hashable] | None:
        opening = self.rules.ask(self.rules.start())
        if len(self.rules.names) > 2 or (isinstance(opening, Choose) and opening.any_one):
            return None
        return _GaugedGame(self.rules, self.by_plan)

    def report(self) -> Work[Report]:
        return (yield from duel_report(self, (yield from forecast(self)), None))

    def _trial(self, state: Hashable, seat: Seat, pick: Choice, random: Random) -> float:
        rules, question = self.rules, self.rules.ask(state)
        others = question.offers if isinstance(question, Choose) and not question.any_one else ()
        picks = {offer.seat: at_random(offer, random) for offer in others} | {seat: pick}
        state = rules.apply(state, picks)[0]
        while isinstance(question := rules.ask(state), Roll):
            state = rules.apply(state, rolled(question, random))[0]
        standings = [self._standing(state, other) for other in range(len(rules.names))]
        lead = standings[seat] - (sum(standings) - standings[seat]) / (len(standings) - 1)
        if isinstance(question, Done) and question.winners:
            lead += 1 if seat in question.winners else -1
        return lead

    def _standing(self, state: Hashable, seat: Seat) -> float:
        return sum(it.value / len(it.allowed) for it in self.rules.gauges(state, seat))
