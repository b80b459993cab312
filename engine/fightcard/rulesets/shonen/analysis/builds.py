"""Shonen's builds, and the bounds that rule out nearly all of them without solving a fight.

An opponent who picks from one fixed mix every round can only do worse than their best. Against
that, a build's best pick is a matter of looking up each pick's odds, which builds share. Whenever
a build survives the mixes so far, the opponent's best mix against it joins them.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from math import comb, isqrt
from operator import mul

from fightcard.analysis.builds.space import Points, Rival, Slot, Space
from fightcard.analysis.pools import chances
from fightcard.analysis.solver.matrix import Mix, equilibrium
from fightcard.core.dice import Pool, Successes
from fightcard.core.facts import isolated
from fightcard.core.models import Sheet
from fightcard.core.protocol import Done
from fightcard.core.work import Work
from fightcard.errors import Refusal
from fightcard.fight.header import Header
from fightcard.rulesets.shonen.analysis.game import MOST_PAIRS, MOST_PICKS
from fightcard.rulesets.shonen.analysis.rounds import strong_picks
from fightcard.rulesets.shonen.duel import State
from fightcard.rulesets.shonen.editions import GROUPS, ModelOneEdition, ModelTwoEdition
from fightcard.rulesets.shonen.model_two import ModelTwo, pick_of
from fightcard.rulesets.shonen.sheets import MAX_RATING

Throw = tuple[int, int, int]
"""Which pick, how many dice, and the Weapon's rating."""
Odds = tuple[float, float]
"""The chances of winning a round and of losing it."""
_MOST_ROUNDS_OF_TIGHTENING = 20
_CELLS_PER_POSITION = 8
"""Weighing this many pairs of picks takes about as long as solving one position."""
_NO_GAIN = 1e-13


class ModelOneSpace(Space):
    """Model One's builds. No Style beats another, so without powers one takes every point."""

    def slots_for(self, header: Header) -> list[Slot]:
        assert isinstance(header.edition, ModelOneEdition)
        styles = header.edition.styles[: None if self.has_powers else 1]
        return [Slot(style, isolated(style), MAX_RATING) for style in styles]

    def fields(self, points: Points) -> dict[str, object]:
        return {"styles": {slot.key: it for slot, it in zip(self.slots, points, strict=True)}}


class ModelTwoSpace(Space):
    def slots_for(self, header: Header) -> list[Slot]:
        assert isinstance(header.edition, ModelTwoEdition)
        edition = self.edition = header.edition
        zeros, labels = dict.fromkeys(edition.names, 0), edition.labels
        self.has_ceilings = not self.has_powers
        groups: list[Sequence[str]] = [
            edition.groups[it] if self.has_powers else edition.triangles(it).worth_picking(zeros)
            for it in GROUPS
        ]
        styles = [style for group in groups for style in group]
        mixes = list(product(*groups))
        if len(mixes) > MOST_PICKS:
            raise _too_many_picks(len(mixes))
        self.picks = [pick_of(dict(zip(GROUPS, mix, strict=True))) for mix in mixes]
        self._places = [[styles.index(style) for style in mix] for mix in mixes]
        return [Slot(style, labels[style], edition.max_rating) for style in styles]

    def fields(self, points: Points) -> dict[str, object]:
        rated = {slot.key: rating for slot, rating in zip(self.slots, points, strict=True)}
        return {"styles": dict.fromkeys(self.edition.names, 0) | rated}

    def openings(self) -> list[Points]:
        return [*super().openings(), *map(self.spread, self._places)]

    def rival(self, sheet: Sheet) -> Rival:
        return _Rival(self, sheet) if self.has_ceilings else super().rival(sheet)

    def throws(self, points: Points) -> list[Throw]:
        return [
            (pick, points[tactical] + points[physical], points[weapon])
            for pick, (tactical, physical, weapon) in enumerate(self._places)
        ]


class _Rival(Rival):
    space: ModelTwoSpace

    def __init__(self, space: ModelTwoSpace, sheet: Sheet) -> None:
        super().__init__(space, sheet)
        # How a round is judged does not depend on the first sheet.
        rules = space.header.varied([space.sheet(space.openings()[0]), sheet]).rules()
        assert isinstance(rules, ModelTwo)
        self._rules, self._replies = rules, strong_picks(rules, 1)
        if len(self._replies) > MOST_PICKS or len(self._replies) * len(space.picks) > MOST_PAIRS:
            raise _too_many_picks(max(len(self._replies), len(space.picks)))
        self._is_open = rules.rulings.picks == "open"
        self._alike: dict[Hashable, list[list[float]]] = {}
        self._by_score = cache(self._odds_by_score)
        self._odds = cache(self._odds_of)
        self._chances = cache(self._chances_of)
        self._mixes: list[Callable[[Throw], float]] = []
        replies = range(len(self._replies))
        # Whoever declares first hides nothing, so then only a single pick is a safe bound.
        even = tuple((reply, 1 / len(replies)) for reply in replies)
        for mix in [((reply, 1.0),) for reply in replies] if self._is_open else [even]:
            self._keep(mix)

    def prepare(self) -> Work[None]:
        for pick, reply in product(range(len(self.space.picks)), range(len(self._replies))):
            self._by_score(pick, reply)
            yield 0.0

    def ceilings(self, points: Points) -> Iterator[float]:
        lowest = 2.0
        for share in self._mixes:  # The list grows while this waits.
            if (best := max(map(share, self.space.throws(points)))) < lowest:
                lowest = best
                yield self._fight(best)
        cells = [
            [self._odds(throw, reply) for reply in range(len(self._replies))]
            for throw in self.space.throws(points)
        ]
        self.space.effort += len(cells) * len(self._replies) // _CELLS_PER_POSITION
        if self._is_open:
            yield self._in_the_open(cells)
        else:
            yield from self._tightened(cells, lowest)

    def _keep(self, mix: Mix) -> None:
        self._mixes.append(cache(partial(self._share_against, mix)))

    def _share_against(self, mix: Mix, throw: Throw) -> float:
        return _share([(self._odds(throw, reply), chance) for reply, chance in mix])

    def _tightened(self, cells: Sequence[Sequence[Odds]], share: float) -> Iterator[float]:
        """Dinkelbach's method: the best mix against a guess at the share gives a better guess."""
        best, ceiling = None, self._fight(share)
        for _ in range(_MOST_ROUNDS_OF_TIGHTENING):
            margins = [[win - share * (win + loss) for win, loss in row] for row in cells]
            mix = equilibrium(margins)[1]
            lower = max(_share([(row[reply], chance) for reply, chance in mix]) for row in cells)
            if lower > share - _NO_GAIN:
                break
            share, best = lower, mix
            self.space.effort += len(cells) * len(self._replies) // _CELLS_PER_POSITION
            yield ceiling  # Only a pause: the better one is given once its mix is kept.
        if best:
            self._keep(best)
        yield self._fight(share)

    def _fight(self, share: float) -> float:
        """The chance of taking the fight, given a share of the decided rounds."""
        wins = self._rules.rulings.wins_needed
        return share**wins * sum(comb(wins - 1 + n, n) * (1 - share) ** n for n in range(wins))

    def _in_the_open(self, cells: Sequence[Sequence[Odds]]) -> float:
        rules = self._rules

        @cache
        def worth(state: State) -> float:
            if isinstance(question := rules.ask(state), Done):
                return float(0 in question.winners)
            won, lost, tied = (rules.after_round(state, winner) for winner in (0, 1, None))
            up, down = worth(won), worth(lost)
            if tied == state:
                table = [
                    [(w * up + x * down) / (w + x) if w + x else 0.5 for w, x in row]
                    for row in cells
                ]
            else:
                same = worth(tied)
                table = [
                    [same + w * (up - same) + x * (down - same) for w, x in row] for row in cells
                ]
            if state.declares_first:
                return min(max(row[reply] for row in table) for reply in range(len(self._replies)))
            return max(map(min, table))

        return worth(rules.start())

    def _odds_of(self, throw: Throw, reply: int) -> Odds:
        mine = self._chances(*throw[1:])
        wins, losses = self._by_score(throw[0], reply)
        return sum(map(mul, mine, wins)), sum(map(mul, mine, losses))

    def _chances_of(self, dice: int, weapon: int) -> list[float]:
        """The chance of each number of Successes."""
        rolled = chances(Pool(0, (self.space.edition.die,) * dice, Successes(1, weapon)))
        return [rolled.get(score, 0.0) for score in range(dice + 1)]

    def _odds_by_score(self, pick: int, reply: int) -> list[list[float]]:
        """The chances of winning and of losing with each number of Successes."""
        rules, picks = self._rules, (self.space.picks[pick], self._replies[reply])
        pool = rules.pool(1, picks[1])
        likeness = pool, *sorted(modifier.seat for modifier in rules.modifiers(picks))
        if likeness not in self._alike:
            most = min(self.space.budget, 2 * self.space.edition.max_rating)
            odds = [[0.0] * (most + 1) for _seat in (0, 1)]
            for (theirs, chance), mine in product(chances(pool).items(), range(most + 1)):
                if (winner := rules.judge(picks, (mine, theirs))[0].winner) is not None:
                    odds[winner][mine] += chance
            self._alike[likeness] = odds
        return self._alike[likeness]


def _too_many_picks(picks: int) -> Refusal:
    return Refusal(
        f"These rules leave a fighter {picks:,} picks worth weighing, and builds can be searched "
        f"only with about {isqrt(MOST_PAIRS)}. Try fewer Styles, or fewer that beat each other."
    )


def _share(odds: Sequence[tuple[Odds, float]]) -> float:
    """The share of decided rounds won. A pick that only ties could stall, so it counts as 1."""
    won = lost = 0.0
    for (win, loss), chance in odds:
        won += chance * win
        lost += chance * loss
    return won / (won + lost) if won + lost else 1.0
