"""A Shonen duel as the solver walks it: each pair of picks is a win, a tie or a loss."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import compress, product
from sys import maxsize
from typing import cast

from fightcard.analysis.powers import calls_of, reacts, variety
from fightcard.analysis.solver.game import ByPlan, Game, Key, Lottery, Position, Split
from fightcard.core.choices import Choice
from fightcard.core.dice import Total
from fightcard.core.powers.calls import call_of, with_call, without_call
from fightcard.core.protocol import Choose, Done, Offer, Seat
from fightcard.core.work import Work, portion
from fightcard.rulesets.shonen.analysis.rounds import Rounds, distinct_picks, strong_picks
from fightcard.rulesets.shonen.duel import SEATS, AnyDuel, Pair, Picks, State

MOST_PICKS, MOST_PAIRS = 200, 64 * 64
"""A duel with more picks worth weighing, on one side or paired off, is simulated."""
_SCORES_PER_POSITION = 10
"""Judging this many scores takes about as long as solving one position."""
_CELLS_PER_POSITION = 8
"""Weighing this many pairs of picks takes about as long as solving one position."""
# A table is every pair of picks, in one position and with one pair of calls. The estimate of their
# number errs far too high with several powers, so between these bounds they are counted.
_FEW_TABLES, _MOST_COUNTED, _HOPELESS_TABLES = 30, 1_500, 1_000_000
_WINNERS = (0, None, 1)
"""The winner of each part of a `Split`, in its order."""


class ShonenGame(Game[AnyDuel, State]):
    def __init__(self, rules: AnyDuel, by_plan: ByPlan[State]) -> None:
        super().__init__(rules, by_plan)
        picks = distinct_picks if reacts(rules.powers) else strong_picks
        self.strong = [picks(rules, seat) for seat in SEATS]
        self._rounds = Rounds(rules)
        self._counted = lru_cache(maxsize=64)(self._count)
        # Bounded by the pairs of picks that there are, and of what conditions can add to them.
        self._splits: dict[tuple[Picks, Pair], Split] = {}

    def size(self, state: State) -> int:
        first, second = self._ahead
        pairs = len(first) * len(second)
        if max(len(first), len(second)) > MOST_PICKS or pairs > MOST_PAIRS:
            return maxsize
        positions, judging = int(self.rules.rulings.wins_needed) ** 2, self._judging
        if not state.statuses:
            return positions + judging
        powers, each = self.rules.powers, 2 + pairs // _CELLS_PER_POSITION
        extras = variety(powers, state.statuses) * calls_of(powers, 0) * calls_of(powers, 1)
        tables = positions * extras
        if _FEW_TABLES < tables < _HOPELESS_TABLES:
            round_start = State(state.wins, statuses=state.statuses)
            tables, extras = self._counted(round_start) or (tables, extras)
        return tables * each + extras * judging

    def candidates(self, state: State, offer: Offer) -> Sequence[Choice]:
        return self.strong[offer.seat]

    def split(self, picks: Picks, extra: Pair = (0, 0)) -> Work[Split]:
        if (picks, extra) not in self._splits:
            self._splits[picks, extra] = yield from self._rounds.split(picks, extra)
            yield 1.0
        return self._splits[picks, extra]

    def expanding(self, key: Key) -> Work[Position]:
        """A position's table. All the cells with the same calls lead to the same three places."""
        yield 0.0
        state = cast(State, key)
        question = self.rules.ask(state)
        asked = self.picks(state, question) if isinstance(question, Choose) else [(), ()]
        rows, columns = ([pick] if pick else asked[seat] for seat, pick in enumerate(state.picks))
        if not (rows and columns):
            return self.expand(key)
        sequels: dict[tuple[str, str], tuple[Pair, list[Key]]] = {}
        cells: list[list[Lottery]] = [[] for _ in rows]
        firsts, seconds = (
            [(it, without_call(it), call_of(it)) for it in picks] for picks in (rows, columns)
        )
        for (line, first), second in product(zip(cells, firsts, strict=True), seconds):
            plain, calls = (first[1], second[1]), (first[2], second[2])
            if calls not in sequels:
                rolling = state
                if isinstance(question, Choose):
                    rolling, _ = self.rules.apply(state, {0: first[0], 1: second[0]})
                keys = [self.key(self.rules.after_round(rolling, winner)) for winner in _WINNERS]
                sequels[calls] = self.rules.extra_dice(rolling), keys
            extra, keys = sequels[calls]
            split = self._splits.get((plain, extra))
            if split is None:
                split = yield from portion(self.split(plain, extra), 0, 0)
            line.append(Lottery(list(filter(None, split)), list(compress(keys, split)), 1.0))
        return Position(cells)

    def _count(self, start: State) -> tuple[int, int] | None:
        """The tables ahead and the different additions to their pools, if they are few enough."""
        rules, seen, waiting = self.rules, {start}, [start]
        tables, extras = 0, set[Pair]()
        while waiting:
            state = waiting.pop()
            if isinstance(rules.ask(state), Done):
                continue
            calls = (("", *rules.powers.callable(state.statuses, seat)) for seat in SEATS)
            for names in product(*calls):
                if (tables := tables + 1) > _MOST_COUNTED:
                    return None
                picks = {seat: with_call(self.strong[seat][0], names[seat]) for seat in SEATS}
                rolling, _ = rules.apply(state, picks)
                extras.add(rules.extra_dice(rolling))
                ends = (rules.after_round(rolling, winner) for winner in _WINNERS)
                fresh = {State(it.wins, statuses=it.statuses) for it in ends} - seen
                seen |= fresh
                waiting += fresh
        return tables, len(extras)

    @cached_property
    def _ahead(self) -> list[Sequence[Choice]]:
        """Each fighter's picks in the rounds to come. A plan is the same in all of them."""
        offers = (Offer(seat, (self.rules.option(seat),)) for seat in SEATS)
        planned = (self.by_plan(self.rules.start(), offer) for offer in offers)
        return [[pick] if pick else self.strong[seat] for seat, pick in enumerate(planned)]

    @cached_property
    def _judging(self) -> int:
        """What it takes to judge one round for every pair of picks, in positions."""
        first, second = self._ahead
        scores = self._scores(0) * len(second) + self._scores(1) * len(first)
        return scores // _SCORES_PER_POSITION

    def _scores(self, seat: Seat) -> int:
        """About how many a fighter's picks can roll, between them."""
        extra = self.rules.powers.bounds(seat, "roll")[1]
        pools = (self.rules.pool(seat, pick, extra) for pick in self._ahead[seat])
        return sum(sum(it.dice) if isinstance(it.scoring, Total) else len(it.dice) for it in pools)
