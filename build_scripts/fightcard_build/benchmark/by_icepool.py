"""The same odds worked out by icepool, from the rules written afresh: a check and a yardstick."""

from collections.abc import Mapping
from itertools import product
from typing import Any

import icepool

Styles = Mapping[str, int]

# Each Style beats the next one round.
_TRIANGLES = (("cunning", "rash", "cautious"), ("evasive", "forceful", "quick"))
_WEAPONS = ("blade", "projectile", "unarmed", "magic", "weird")


def shonen_table(
    first: Styles, second: Styles, *, negative: bool = False, advantage: bool = False
) -> list[list[tuple[float, ...]]]:
    """Win, tie and loss for each pair of picks, with each fighter's best weapon."""
    stances = list(product(*_TRIANGLES))
    mine, theirs = ([_successes(styles, s) for s in stances] for styles in (first, second))

    def cell(i: int, j: int) -> tuple[float, ...]:
        my_cost, their_cost = _lost(stances[i], stances[j]), _lost(stances[j], stances[i])
        scores = [mine[i] - my_cost, theirs[j] - their_cost]
        if not negative:
            scores = [score.clip(min_outcome=0) for score in scores]
        lead = (scores[0] - scores[1]).sign()
        if advantage and my_cost != their_cost:
            lead = lead.map({0: 1 if my_cost < their_cost else -1})
        return tuple(float(lead.probability(sign)) for sign in (1, 0, -1))

    return [[cell(i, j) for j in range(len(stances))] for i in range(len(stances))]


def _successes(styles: Styles, stance: tuple[str, ...]) -> Any:
    weapon = max(styles[style] for style in _WEAPONS)
    dice = sum(styles[style] for style in stance)
    return dice @ icepool.d6.map(lambda face: int(face <= weapon))


def _lost(stance: tuple[str, ...], against: tuple[str, ...]) -> int:
    trios = zip(_TRIANGLES, stance, against, strict=True)
    return sum(ring[ring.index(mine) - 1] == theirs for ring, mine, theirs in trios)


def facility_duel(ratings: tuple[int, int], constitutions: tuple[int, int]) -> tuple[float, float]:
    """The chances that the first fighter wins and that the last blow is lethal."""
    margin = icepool.d10 + ratings[0] - icepool.d10 - ratings[1]

    def exchange(mine: int, theirs: int, lead: int) -> tuple[int, int]:
        if mine <= 0 or theirs <= 0:
            return mine, theirs
        return mine + min(lead, 0), theirs - max(lead, 0)

    ends = icepool.Die([constitutions]).map(
        lambda left, lead: exchange(left[0], left[1], lead), margin, star=False, repeat="inf"
    )
    win = ends.map(lambda left: left[1] <= 0, star=False).probability(True)
    lethal = ends.map(lambda left: min(left) < 0, star=False).probability(True)
    return float(win), float(lethal)
