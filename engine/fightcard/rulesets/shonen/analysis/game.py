"""A Shonen duel as the solver walks it: each pair of picks is a win, a tie or a loss."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress, product
from sys import maxsize
from typing import cast

from fightcard.analysis.solver.game import ByPlan, Game, Key, Lottery, Position, Split
from fightcard.core.choices import Choice
from fightcard.core.dice import Total
from fightcard.core.protocol import Choose, Offer, Seat
from fightcard.core.work import Work, portion
from fightcard.rulesets.shonen.analysis.rounds import Rounds, strong_picks
from fightcard.rulesets.shonen.duel import SEATS, AnyDuel, Picks, State

MOST_PICKS, MOST_PAIRS = 200, 64 * 64
"""A duel with more picks worth weighing, on one side or paired off, is simulated."""
_SCORES_PER_POSITION = 10
"""Judging this many scores takes about as long as solving one position."""
_WINNERS = (0, None, 1)
"""In the order of a `Split`."""


class ShonenGame(Game[AnyDuel, State]):
    def __init__(self, rules: AnyDuel, by_plan: ByPlan[State]) -> None:
        super().__init__(rules, by_plan)
        self.strong = [strong_picks(rules, seat) for seat in SEATS]
        self._rounds = Rounds(rules)
        # Bounded by the pairs of picks that there are.
        self._splits: dict[Picks, Split] = {}
        self._is_prepared = False

    def size(self, state: State) -> int:
        return self._size

    def candidates(self, state: State, offer: Offer) -> Sequence[Choice]:
        return self.strong[offer.seat]

    def prepare(self, state: State) -> Work[None]:
        """Work out the rounds ahead, and this one, whose picks may be weak ones."""
        now = [[pick] if pick else self._ahead[seat] for seat, pick in enumerate(state.picks)]
        for first, second in (now,) if self._is_prepared else (self._ahead, now):
            for picks in product(first, second):
                yield from portion(self.split(picks), 0, 0)
        self._is_prepared = True

    def split(self, picks: Picks) -> Work[Split]:
        if picks not in self._splits:
            self._splits[picks] = yield from self._rounds.split(picks)
            yield 1.0
        return self._splits[picks]

    def expand(self, key: Key) -> Position:
        """Once both picks are in, every cell leads to the same three places."""
        state = cast(State, key)
        question = self.rules.ask(state)
        asked = self.picks(state, question) if isinstance(question, Choose) else [(), ()]
        rows, columns = ([pick] if pick else asked[seat] for seat, pick in enumerate(state.picks))
        if not (rows and columns):
            return super().expand(key)
        keys = [self.key(self.rules.after_round(state, winner)) for winner in _WINNERS]
        return Position([[self._round((row, it), keys) for it in columns] for row in rows])

    def _round(self, picks: Picks, keys: Sequence[Key]) -> Lottery:
        split = self._splits[picks]
        return Lottery(list(filter(None, split)), list(compress(keys, split)), rounds=1.0)

    @cached_property
    def _ahead(self) -> list[Sequence[Choice]]:
        """Each fighter's picks in the rounds to come. A plan is the same in all of them."""
        offers = (Offer(seat, (self.rules.option(seat),)) for seat in SEATS)
        planned = (self.by_plan(self.rules.start(), offer) for offer in offers)
        return [[pick] if pick else self.strong[seat] for seat, pick in enumerate(planned)]

    @cached_property
    def _size(self) -> int:
        first, second = self._ahead
        if max(len(first), len(second)) > MOST_PICKS or len(first) * len(second) > MOST_PAIRS:
            return maxsize
        scores = self._scores(0) * len(second) + self._scores(1) * len(first)
        return int(self.rules.rulings.wins_needed) ** 2 + scores // _SCORES_PER_POSITION

    def _scores(self, seat: Seat) -> int:
        """About how many a fighter's picks can roll, between them."""
        pools = (self.rules.pool(seat, pick) for pick in self._ahead[seat])
        return sum(sum(it.dice) if isinstance(it.scoring, Total) else len(it.dice) for it in pools)
