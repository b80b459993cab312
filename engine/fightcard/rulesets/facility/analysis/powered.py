"""A Facility duel with conditions or powers, for the solver.

They change the dice and the end of a round, and nothing between. So the cached blows and decisions
of the plain duel serve here too, and the statuses are carried round them as one more number.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from math import prod
from typing import Any

from fightcard.analysis.powers import calls_of, reacts, variety
from fightcard.analysis.solver.game import ByPlan, Key, Lottery, Outlook, Position
from fightcard.core.facts import Fact
from fightcard.core.powers.status import Statuses
from fightcard.core.work import Work
from fightcard.rulesets.facility.analysis.compact import (
    CompactDuel,
    Numbering,
    changed,
    table_of,
)
from fightcard.rulesets.facility.analysis.duel import Plan
from fightcard.rulesets.facility.play.state import Phase, State
from fightcard.rulesets.facility.rules import Facility

_REACHED = 0.7
"""The exponent that estimates how many of all the statuses go with a pair of Constitutions."""
_REACHED_BY_PLANS = 0.55
"""Fewer still are reached if neither fighter has a choice."""
_LOOP_OF_ONE_POSITION = 100
"""In a loop of this many positions, each takes about twice as long to solve."""


class PoweredDuel(CompactDuel):
    """A duel with statuses. A round's key is (plain key, statuses); a decision's ends in None."""

    def __init__(self, rules: Facility, by_plan: ByPlan[State], plans: Mapping[int, Plan]) -> None:
        super().__init__(rules, by_plan, plans)
        self._statuses = Numbering[Statuses]()
        self._outcomes = Numbering[tuple[int, int]]()
        """Numbers each pair of a result and the statuses that it leaves for the round's end."""
        self._next_rounds: dict[Hashable, Key] = {}

    def size(self, state: State) -> int:
        if not state.statuses:
            return super().size(state)
        powers, sheets = self.rules.powers, self.rules.sheets
        healers = [seat for seat in (0, 1) if self._may_heal(state, seat)]
        for seat in healers:
            most = max(state.fighters[seat].constitution, sheets[seat].constitution)
            state = state.with_fighter(seat, constitution=most)
        free = [seat for seat in (0, 1) if seat not in self.plans]
        each = prod(calls_of(powers, seat) for seat in free)
        # Healing without end joins all of a fighter's Constitutions in one loop.
        endless = (
            sheets[seat].constitution for seat in healers if self._keeps_healing(state, seat)
        )
        reached = _REACHED if free else _REACHED_BY_PLANS
        kinds: int = round(variety(powers, state.statuses) ** reached)
        loop = prod(endless) * kinds * (1 + 3 * len(free))
        return super().size(state) * kinds * each * (1 + loop // _LOOP_OF_ONE_POSITION)

    def is_monotone(self, state: State) -> bool:
        return super().is_monotone(state) and not reacts(self.rules.powers)

    def key(self, state: State, facts: Sequence[Fact] = ()) -> Key:
        key = super().key(state, facts)
        if not state.statuses or state.phase is not Phase.ATTACK or isinstance(key, Outlook):
            return key
        return key, self._statuses.number(state.statuses)

    def expanding(self, key: Any) -> Work[Position]:
        if isinstance(key, State) or not isinstance(key[0], tuple):
            return (yield from super().expanding(key))
        yield 0.0
        if len(key) == 2:
            return (yield from self._powered_round(*key))
        plain = self._decision(*key[0]).cells
        return Position(
            [[Lottery((1.0,), (self._next(it.keys[0], key[1]),)) for it in row] for row in plain]
        )

    def _powered_round(self, plain: tuple[int, int, int], statuses: int) -> Work[Position]:
        first, second, edge = plain
        like = self._form_of[first], self._form_of[second], edge, statuses
        if like not in self._exchanges:
            state = replace(self._state(*plain), statuses=self._statuses.items[statuses])
            self._exchanges[like] = yield from self._exchange(state)
        cells, outcomes = self._exchanges[like]
        keys: dict[int, Key] = {}
        for outcome in outcomes:
            result, left = self._outcomes.items[outcome]
            changes = self._sequel(first, second, result).changes
            if self._is_pause_due():
                yield 0.0
            if len(changes) == 1:
                keys[outcome] = self._next(changed(first, second, changes[0]), left)
            else:
                keys[outcome] = (first, second, result), left, None
        return table_of(cells, keys)

    def _outcome(self, after: State) -> int:
        if not after.statuses:
            return self._result(after)
        return self._outcomes.number((self._result(after), self._statuses.number(after.statuses)))

    def _next(self, plain: Any, statuses: int) -> Key:
        """Where the end of a round leads, from where the plain duel would be."""
        if isinstance(plain, Outlook):
            return plain
        key = self._next_rounds.get((plain, statuses))
        if key is None:
            state = replace(self._state(*plain), statuses=self._statuses.items[statuses])
            key = self._next_rounds[plain, statuses] = self.key(*self.rules.end_round(state))
        return key

    def _may_heal(self, state: State, seat: int) -> bool:
        is_healing = any(it.health > 0 for it in state.statuses[seat].conditions)
        return is_healing or self.rules.powers.bounds(seat, "health")[1] > 0

    def _keeps_healing(self, state: State, seat: int) -> bool:
        for owner, held in enumerate(self.rules.powers.held):
            for it in held:
                is_endless = it.rounds is None or (it.uses is None and it.when != "start")
                if it.health > 0 and is_endless and (it.on == "self") == (owner == seat):
                    return True
        return any(it.health > 0 and not it.rounds for it in state.statuses[seat].conditions)
