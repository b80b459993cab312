"""A Facility duel for the solver, with the dice merged and the idle picks left out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from math import prod

from fightcard.analysis.pools import weights
from fightcard.analysis.powers import variety
from fightcard.analysis.solver.game import ByPlan, Game, Tally
from fightcard.core.choices import Choice
from fightcard.core.dice import Pool
from fightcard.core.facts import Fact
from fightcard.core.protocol import Answer, Offer, Roll, Seat
from fightcard.rulesets.facility.play.facts import Hurt
from fightcard.rulesets.facility.play.state import Phase, State
from fightcard.rulesets.facility.rules import Facility

Plan = tuple[str, ...]
"""The stat, or the two, to roll every round."""


def is_lethal(facts: Sequence[Fact]) -> bool:
    return any(isinstance(fact, Hurt) and (fact.pulled or fact.left < 0) for fact in facts)


LETHAL = Tally("lethal", "The last blow would kill unless pulled", is_lethal)


@lru_cache(maxsize=1)
def by_difference(first: Pool, second: Pool) -> list[tuple[float, Answer]]:
    """A roll and a chance for each difference between the dice, which is all that a duel needs."""
    ways: dict[int, int] = defaultdict(int)
    examples = {}
    for mine, my_ways in weights(first).items():
        for theirs, their_ways in weights(second).items():
            ways[mine - theirs] += my_ways * their_ways
            examples[mine - theirs] = {first.seat: mine, second.seat: theirs}
    rolls = prod(first.dice + second.dice)
    return [(ways[difference] / rolls, dice) for difference, dice in examples.items()]


class FacilityDuel(Game[Facility, State]):
    tally = LETHAL

    def __init__(self, rules: Facility, by_plan: ByPlan[State], plans: Mapping[Seat, Plan]) -> None:
        super().__init__(rules, by_plan)
        self.plans = plans

    def size(self, state: State) -> int:
        return variety(self.rules.powers, state.statuses)

    def rolls(self, state: State, roll: Roll) -> Iterable[tuple[float, Answer]]:
        return by_difference(*roll.pools)

    def candidates(self, state: State, offer: Offer) -> Sequence[Choice]:
        choices = list(offer.choices())
        if state.phase is Phase.PULL:
            return [choice for choice in choices if choice.action == "pull"]
        if state.phase is Phase.CONSEQUENCE:
            return choices
        if state.phase is Phase.ATTACK:
            return self._distinct(state, offer.seat, choices, max)
        target = state.openings[0].target
        presses = {
            self.rules.attack_choice(target, [choice.text("stat")], offer.seat): choice
            for choice in choices
            if choice.action == "press"
        }
        # Escape comes first, so that it is preferred to pressing for ever.
        escapes = [choice for choice in choices if choice.action == "escape"]
        return escapes + [presses[kept] for kept in self._distinct(state, target, presses, min)]

    def is_monotone(self, state: State) -> bool:
        """Whether a higher total is never worse. A poor plan or standing order can make it so."""
        return not (self.plans or any(fighter.last_resort for fighter in state.fighters))

    def _distinct(
        self,
        state: State,
        seat: Seat,
        attacks: Iterable[Choice],
        prefer: Callable[[list[int]], int],
    ) -> list[Choice]:
        """Attacks differ only in their rating and in whether they outwit."""
        single_roll = self.rules.rulings.mode == "single_roll"
        kinds: dict[bool, dict[int, Choice]] = defaultdict(dict)
        for choice in attacks:
            attack = self.rules.attack(state, seat, choice)
            kinds[attack.clever and not single_roll].setdefault(attack.rating, choice)
        if single_roll or self.is_monotone(state):
            return [ratings[prefer(list(ratings))] for ratings in kinds.values()]
        return [ratings[r] for ratings in kinds.values() for r in sorted(ratings, reverse=True)]
