"""The exact odds of one maneuver, from the pool and the results that the tracker itself uses."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from fightcard.odds import pools
from fightcard.odds.chance import share
from fightcard.rulesets.combo.maneuvers import Outcome
from fightcard.rulesets.combo.resolver import Damage, Hand, Result
from fightcard.rulesets.combo.state import Attempt
from fightcard.rulesets.combo.turn import Turns, damage_pool

PICK_A_DIE_ASSUMPTION = "A die is picked whenever that raises the mean damage."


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
    ways: Counter[Result] = Counter()
    for score, weight in pools.weights(turns.pool(attempt)).items():
        if isinstance(score, Hand):
            ways[_result(turns, attempt, score.successes, best_die(turns, attempt, score))] += (
                weight
            )
        else:
            ways[turns.result(attempt, score)] += weight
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
    return max(
        (None, *sorted(hand.faces)),
        key=lambda die: mean_damage(_result(turns, attempt, hand.successes, die).damage),
    )


@lru_cache(maxsize=256)
def mean_damage(damage: Damage | None) -> float:
    if damage is None:
        return 0.0
    if not damage.halved:
        return damage.dice.mean
    ways = pools.weights(damage_pool(0, damage))
    return sum(damage.dealt(rolled) * n for rolled, n in ways.items()) / sum(ways.values())


# Many hands share a count of successes and a face.
_result = lru_cache(maxsize=256)(Turns.result)
