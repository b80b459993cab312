"""The odds of one round, for one pair of picks or for the whole table of them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from itertools import accumulate, product
from operator import ge

from fightcard.analysis.pools import Weights, counting
from fightcard.analysis.solver.game import Split
from fightcard.core.choices import Choice
from fightcard.core.dice import Pool
from fightcard.core.protocol import Seat
from fightcard.core.work import Work, portion
from fightcard.rulesets.shonen.duel import AnyDuel, Pair, Picks
from fightcard.rulesets.shonen.editions import GROUPS
from fightcard.rulesets.shonen.model_two import ModelTwo

_SCORES_PER_PAUSE = 256


class Rounds:
    """One match-up's rounds. Those with the same pools and triangles share one result."""

    def __init__(self, rules: AnyDuel) -> None:
        self._rules = rules
        # These are bounded by the picks that there are.
        self._pools: tuple[dict[tuple[Choice, int], Pool], ...] = {}, {}
        self._splits: dict[Hashable, Split] = {}

    def split(self, picks: Picks, extra: Pair = (0, 0)) -> Work[Split]:
        """`extra` is the dice that conditions add to each pool."""
        first, second = self._pool(0, picks[0], extra[0]), self._pool(1, picks[1], extra[1])
        lost = self._rules.modifiers(picks)
        likeness = first, second, *sorted([triangle.seat for triangle in lost])
        split = self._splits.get(likeness)
        if split is None:
            mine = yield from portion(counting(first), 0, 0.25)
            theirs = yield from portion(counting(second), 0.25, 0.5)
            split = yield from _split(mine, theirs, partial(self._rules.decide, lost))
            self._splits[likeness] = split
        return split

    def _pool(self, seat: Seat, pick: Choice, extra: int) -> Pool:
        pools, key = self._pools[seat], (pick, extra)
        return pools.get(key) or pools.setdefault(key, self._rules.pool(seat, pick, extra))


def _split(
    mine: Weights, theirs: Weights, decide: Callable[[Pair], tuple[Pair, Seat | None]]
) -> Work[Split]:
    """A higher score never does worse, so the rules judge only the rolls along the two borders."""
    scores = sorted(theirs)
    below = [0, *accumulate(map(theirs.__getitem__, scores))]
    win = tie = loss = beaten = held = 0
    for place, score in enumerate(sorted(mine), 1):
        progress = (1 + place / len(mine)) / 2
        while beaten < len(scores) and decide((score, scores[beaten]))[1] == 0:
            beaten += 1
            if not beaten % _SCORES_PER_PAUSE:
                yield progress
        held = max(held, beaten)
        while held < len(scores) and decide((score, scores[held]))[1] != 1:
            held += 1
        win += mine[score] * below[beaten]
        tie += mine[score] * (below[held] - below[beaten])
        loss += mine[score] * (below[-1] - below[held])
        if not place % _SCORES_PER_PAUSE:
            yield progress
    return Split.of(win, tie, loss)


def table(
    rules: AnyDuel, rows: Sequence[Choice], columns: Sequence[Choice], *, extra: Pair = (0, 0)
) -> Work[list[list[Split]]]:
    cells: list[list[Split]] = [[] for _ in rows]
    rounds, step = Rounds(rules), 1 / (len(rows) * len(columns))
    for done, ((row, line), column) in enumerate(product(zip(rows, cells, strict=True), columns)):
        working = rounds.split((row, column), extra)
        line.append((yield from portion(working, done * step, (done + 1) * step)))
        yield (done + 1) / (len(rows) * len(columns))
    return cells


def table_picks(rules: AnyDuel, seat: Seat) -> list[Choice]:
    """A fighter's side of the table: every pool, with each weapon that is worth picking."""
    if not isinstance(rules, ModelTwo):
        return list(rules.option(seat).choices())
    return _mixes(rules.groups | {"weapon": strong_styles(rules, seat)["weapon"]})


def strong_styles(rules: ModelTwo, seat: Seat) -> dict[str, list[str]]:
    ratings = rules.sheets[seat].styles
    return {group: rules.edition.triangles(group).worth_picking(ratings) for group in GROUPS}


def _mixes(groups: Mapping[str, Sequence[str]]) -> list[Choice]:
    return [
        Choice.of("styles", tactical=tactical, physical=physical, weapon=weapon)
        for tactical, physical, weapon in product(*map(groups.__getitem__, GROUPS))
    ]


def strong_picks(rules: AnyDuel, seat: Seat) -> list[Choice]:
    """A Style is never worth picking if another matches it die for die, and in its triangles."""
    if isinstance(rules, ModelTwo):
        return _mixes(strong_styles(rules, seat))
    kept: dict[Choice, Pool] = {}
    for pick in table_picks(rules, seat):
        pool = rules.pool(seat, pick)
        if not any(_covers(other, pool) for other in kept.values()):
            kept = {other: its for other, its in kept.items() if not _covers(pool, its)}
            kept[pick] = pool
    return list(kept)


def distinct_picks(rules: AnyDuel, seat: Seat) -> list[Choice]:
    """The strong picks, and then the weak ones that differ: for losing a round on purpose."""
    strong = strong_picks(rules, seat)
    if isinstance(rules, ModelTwo):
        ratings, triangles = rules.sheets[seat].styles, rules.edition.triangles
        every = _mixes({group: triangles(group).distinct(ratings) for group in GROUPS})
    else:
        every = list({rules.pool(seat, it): it for it in table_picks(rules, seat)[::-1]}.values())
    return list(dict.fromkeys([*strong, *every]))


def _covers(pool: Pool, other: Pool) -> bool:
    dice, others = sorted(pool.dice, reverse=True), sorted(other.dice, reverse=True)
    enough = len(dice) >= len(others) and pool.scoring.start >= other.scoring.start
    return enough and all(map(ge, dice, others))
