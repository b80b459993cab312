"""A BESM duel as the solver walks it."""

from collections.abc import Sequence

from fightcard.analysis.solver.game import Game
from fightcard.core.choices import Choice
from fightcard.core.protocol import Offer
from fightcard.rulesets.besm.break_evens import best_stance, safe_spend
from fightcard.rulesets.besm.rules import FLEE, Besm
from fightcard.rulesets.besm.state import State


class BesmGame(Game[Besm, State]):
    def candidates(self, state: State, offer: Offer) -> Sequence[Choice]:
        """Holding back never helps to win, so the one real choice is whether to flee."""
        rules, seat = self.rules, offer.seat
        spend = safe_spend(rules, state, seat)
        fight_on = rules.spend(state, seat, *spend, **best_stance(rules, state, seat))
        return (fight_on, FLEE) if state.fighters[seat].has_committed else (fight_on,)
