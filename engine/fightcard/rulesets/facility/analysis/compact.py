"""A Facility duel for the solver, with the rules' answers cached.

Who wins an exchange does not depend on Constitution, so states that differ only in Constitution
share one result. What a blow does depends on its victim alone, so it is worked out once for each
victim. A position is then a few small numbers.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import Any, Generic, TypeVar

from fightcard.analysis.solver.game import ByPlan, Key, Lottery, Outlook, Position, answers
from fightcard.core.facts import Fact
from fightcard.core.protocol import Choose, Roll, Seat
from fightcard.core.work import Work
from fightcard.rulesets.facility.analysis.duel import FacilityDuel, Plan
from fightcard.rulesets.facility.play import clash
from fightcard.rulesets.facility.play.state import Blow, Fighter, Opening, Phase, State
from fightcard.rulesets.facility.rules import Facility

T = TypeVar("T", bound=Hashable)
Edge = tuple[tuple[int, str], ...]
"""What outwitting leaves for one round: each fighter's bonus and forced stat."""
Result = tuple[tuple[Blow, ...], tuple[Opening, ...]]
Odds = tuple[list[float], list[int]]
"""The chance and the number of each `Result` of one pair of attacks."""
Change = Outlook | tuple[int | None, int | None, int]
"""An ending, or the next round's two fighters (None where unchanged) and its edge."""

# About how many more positions each pair of Constitutions brings, on a die of this size.
_MEASURED_SIDES = 10
_DECISIONS_AFTER_BLOWS = 4
_AFTER_OUTWITTING = 3


class Numbering(Generic[T]):
    def __init__(self) -> None:
        self.items: list[T] = []
        self._numbers: dict[T, int] = {}

    def number(self, item: T) -> int:
        number = self._numbers.setdefault(item, len(self.items))
        if number == len(self.items):
            self.items.append(item)
        return number


@dataclass(frozen=True, slots=True)
class _Sequel:
    decider: Seat
    changes: list[Change]


def table_of(cells: Sequence[Sequence[Odds]], keys: Mapping[int, Key]) -> Position:
    """A round's position, given the key that each outcome of its exchange leads to."""
    return Position(
        [
            [Lottery(chances, [keys[it] for it in outcomes], 1) for chances, outcomes in row]
            for row in cells
        ]
    )


class CompactDuel(FacilityDuel):
    """A round's key is (first, second, edge), and a decision's (first, second, result, None)."""

    def __init__(self, rules: Facility, by_plan: ByPlan[State], plans: Mapping[Seat, Plan]) -> None:
        super().__init__(rules, by_plan, plans)
        self._fighters = Numbering[Fighter]()
        self._forms = Numbering[Fighter]()
        self._form_of: list[int] = []
        """The number of each fighter's form, which is all of the fighter but its Constitution."""
        self._edges = Numbering[Edge]()
        self._results = Numbering[Result]()
        self._victims: list[Seat | None] = []
        self._odds: dict[Hashable, Odds] = {}
        self._exchanges: dict[Hashable, tuple[list[list[Odds]], set[int]]] = {}
        self._sequels: dict[Hashable, _Sequel] = {}
        self._sequels_at_last_pause = 0

    def size(self, state: State) -> int:
        healths = prod(max(fighter.constitution, 1) for fighter in state.fighters)
        injuries = prod(1 + len(self.rules.aftermath.expendable(state, seat)) for seat in (0, 1))
        each = 1 + (_DECISIONS_AFTER_BLOWS if injuries > 1 else 0)
        for seat in (0, 1):
            if self.rules.outwits(self.plans.get(seat, self.rules.stat_names[seat])):
                stats = len(self.rules.stat_names[1 - seat])
                each += _AFTER_OUTWITTING if self.is_monotone(state) else stats**2
        # A larger die has more ways to fall, and each is one more position or one more step.
        sides = max(self.rules.edition.die, _MEASURED_SIDES)
        return healths * injuries * each * sides // _MEASURED_SIDES

    def key(self, state: State, facts: Sequence[Fact] = ()) -> Key:
        key = super().key(state, facts)
        if key is not state or state.phase is not Phase.ATTACK:
            return key
        first, second = (self._fighter(fighter) for fighter in state.fighters)
        edge = tuple((fighter.bonus, fighter.forced) for fighter in state.fighters)
        return first, second, self._edges.number(edge)

    def expanding(self, key: Any) -> Work[Position]:
        yield 0.0
        if isinstance(key, State):
            return self.expand(key)
        return (yield from self._round(*key)) if len(key) == 3 else self._decision(*key[:3])

    def _round(self, first: int, second: int, edge: int) -> Work[Position]:
        like = self._form_of[first], self._form_of[second], edge
        if like not in self._exchanges:
            self._exchanges[like] = yield from self._exchange(self._state(first, second, edge))
        cells, results = self._exchanges[like]
        keys: dict[int, Key] = {}
        for result in results:
            changes = self._sequel(first, second, result).changes
            if self._is_pause_due():
                yield 0.0
            if len(changes) == 1:
                keys[result] = changed(first, second, changes[0])
            else:
                keys[result] = first, second, result, None
        return table_of(cells, keys)

    def _decision(self, first: int, second: int, result: int) -> Position:
        sequel = self._sequel(first, second, result)
        options = [Lottery((1.0,), (changed(first, second, c),)) for c in sequel.changes]
        return Position([options] if sequel.decider else [[option] for option in options])

    def _exchange(self, state: State) -> Work[tuple[list[list[Odds]], set[int]]]:
        question = self.rules.ask(state)
        assert isinstance(question, Choose)
        cells: list[list[Odds]] = []
        for row in answers(self.picks(state, question)):
            cells.append([])
            for picks in row:
                cells[-1].append(self._odds_of(self.rules.apply(state, picks)[0]))
                yield 0.0
        return cells, {result for row in cells for _, results in row for result in results}

    def _odds_of(self, rolling: State) -> Odds:
        like = self._likeness(rolling), rolling.statuses
        if like not in self._odds:
            roll = self.rules.ask(rolling)
            assert isinstance(roll, Roll)
            odds: dict[int, float] = {}
            for chance, dice in self.rolls(rolling, roll):
                result = self._outcome(clash.trade_blows(rolling, dice, self.rules.powers)[0])
                odds[result] = odds.get(result, 0.0) + chance
            self._odds[like] = list(odds.values()), list(odds)
        return self._odds[like]

    def _outcome(self, after: State) -> int:
        """The number under which the odds of an exchange list this state."""
        return self._result(after)

    def _likeness(self, rolling: State) -> Hashable:
        """A key made of everything in two attacks that bears on their results."""
        first, second = rolling.attacks
        lead = first.rating + rolling.fighters[0].bonus - second.rating - rolling.fighters[1].bonus
        return lead, first.clever, second.clever

    def _sequel(self, first: int, second: int, result: int) -> _Sequel:
        victim = self._victims[result]
        like: Hashable
        if victim is None:
            like = self._form_of[first], self._form_of[second], result
        else:
            like = second if victim else first, result
        sequel = self._sequels.get(like)
        if sequel is None:
            sequel = self._sequels[like] = self._aftermath(first, second, result)
        return sequel

    def _is_pause_due(self) -> bool:
        """Whether a sequel has been worked out since the last pause. Finding one costs nothing."""
        before, self._sequels_at_last_pause = self._sequels_at_last_pause, len(self._sequels)
        return before != self._sequels_at_last_pause

    def _aftermath(self, first: int, second: int, result: int) -> _Sequel:
        fighters = self._fighters.items[first], self._fighters.items[second]
        state = State(fighters, Phase.CONSEQUENCE, (), *self._results.items[result])
        decider, keys = self._decided(*self.rules.settle(state, ()))
        changes: list[Change] = []
        for key in keys:
            if not isinstance(key, Outlook):
                key = (
                    None if key[0] == first else key[0],
                    None if key[1] == second else key[1],
                    key[2],
                )
            changes.append(key)
        return _Sequel(decider, changes)

    def _decided(self, state: State, facts: tuple[Fact, ...]) -> tuple[Seat, list[Any]]:
        """Who makes the round's one real decision, if it has one, and where each option leads."""
        question = self.rules.ask(state)
        if state.phase is Phase.ATTACK or not isinstance(question, Choose):
            return 0, [self.key(state, facts)]
        options = [picks for row in answers(self.picks(state, question)) for picks in row]
        later = (self._decided(*self.rules.apply(state, picks))[1] for picks in options)
        return question.offers[0].seat, [key for (key,) in later]

    def _fighter(self, fighter: Fighter) -> int:
        number = self._fighters.number(replace(fighter, bonus=0, forced=""))
        if number == len(self._form_of):
            form = replace(self._fighters.items[number], constitution=0)
            self._form_of.append(self._forms.number(form))
        return number

    def _result(self, after: State) -> int:
        number = self._results.number((after.blows, after.openings))
        if number == len(self._victims):
            self._victims.append(after.blows[0].target if after.blows else None)
        return number

    def _state(self, first: int, second: int, edge: int) -> State:
        pairs = zip((first, second), self._edges.items[edge], strict=True)
        return State(
            tuple(
                replace(self._fighters.items[number], bonus=bonus, forced=forced)
                for number, (bonus, forced) in pairs
            )
        )


def changed(first: int, second: int, change: Change) -> Key:
    if isinstance(change, Outlook):
        return change
    new_first, new_second, edge = change
    return (
        first if new_first is None else new_first,
        second if new_second is None else new_second,
        edge,
    )
