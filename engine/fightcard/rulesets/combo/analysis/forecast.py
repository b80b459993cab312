"""The exact odds of one maneuver, from the pool and the results that the tracker itself uses."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import comb

from fightcard.analysis import pools
from fightcard.analysis.chance import share
from fightcard.rulesets.combo.maneuvers import Outcome
from fightcard.rulesets.combo.resolver import SUCCESSES, Damage, Hand, HandScoring, Result
from fightcard.rulesets.combo.state import Attempt
from fightcard.rulesets.combo.turn import Turns, damage_pool

PICK_A_DIE_ASSUMPTION = "A die is picked whenever that raises the mean damage."
_FACES = range(1, 7)


@dataclass(frozen=True, slots=True)
class Forecast:
    outcomes: Mapping[Outcome, float]
    mean_damage: float
    """In full, even where the target has less health to lose."""
    mean_placed: float
    """Tokens that stay on the target, after immunities."""
    mean_cost: float
    """Tokens that the user takes."""


@lru_cache(maxsize=1_024)
def forecast(turns: Turns, attempt: Attempt) -> Forecast:
    pool, ways = turns.pool(attempt), Counter[Result]()
    if isinstance(pool.scoring, HandScoring):
        for successes, die, weight in _picked_dice(turns, attempt, len(pool.dice)):
            ways[turns.result(attempt, successes, die)] += weight
    else:
        for successes, weight in pools.weights(pool).items():
            ways[turns.result(attempt, successes)] += weight
    rolls = ways.total()
    by_outcome = {o: sum(n for result, n in ways.items() if result.outcome is o) for o in Outcome}
    immunities = turns.sheets[attempt.target].immunities
    damage = placed = cost = 0.0
    for result, weight in ways.items():
        chance, tokens = weight / rolls, result.on_target.clamped()
        damage += chance * mean_damage(result.damage)
        placed += chance * (tokens.total - tokens.only(immunities).total)
        cost += chance * (result.on_user.total + result.backlash)
    outcomes = {outcome: share(n, rolls - n) for outcome, n in by_outcome.items()}
    return Forecast(outcomes, damage, placed, cost)


def best_die(turns: Turns, attempt: Attempt, hand: Hand) -> int | None:
    """The face that gives the most damage on average; none if the weapon does as well."""
    worth_taking = _faces_worth_taking(turns, attempt, hand.successes)
    return next((face for face in worth_taking if face in hand.faces), None)


def _faces_worth_taking(turns: Turns, attempt: Attempt, successes: int) -> list[int]:
    """Those that beat the weapon, the best first."""

    def damage(die: int | None) -> float:
        return mean_damage(turns.result(attempt, successes, die).damage)

    weapon, damages = damage(None), {face: damage(face) for face in _FACES}
    return sorted((f for f in _FACES if damages[f] > weapon), key=lambda face: -damages[face])


def _picked_dice(
    turns: Turns, attempt: Attempt, dice: int
) -> Iterator[tuple[int, int | None, int]]:
    """Each count of successes with each die that is then taken, and in how many rolls.

    A face is taken in the rolls that show it and no better one, so no hand need be listed.
    """
    for successes in range(dice + 1):
        faces = set(_FACES)
        rolls = _rolls_among(faces, dice, successes)
        for face in _faces_worth_taking(turns, attempt, successes):
            faces.remove(face)
            without = _rolls_among(faces, dice, successes)
            if rolls > without:
                yield successes, face, rolls - without
            rolls = without
        if rolls:
            yield successes, None, rolls


def _rolls_among(faces: Collection[int], dice: int, successes: int) -> int:
    """How many rolls have this many successes and show no other faces."""
    hits = sum(map(SUCCESSES.counts, faces))
    misses = len(faces) - hits
    rolls: int = comb(dice, successes) * hits**successes * misses ** (dice - successes)
    return rolls


@lru_cache(maxsize=256)
def mean_damage(damage: Damage | None) -> float:
    if damage is None:
        return 0.0
    if not damage.halved:
        return damage.dice.mean
    ways = pools.weights(damage_pool(0, damage))
    return sum(damage.dealt(rolled) * n for rolled, n in ways.items()) / sum(ways.values())
