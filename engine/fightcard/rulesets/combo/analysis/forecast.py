"""The exact odds of one maneuver, from the resolver and the steps that play itself uses."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import comb
from typing import NamedTuple

from fightcard.analysis.chance import share
from fightcard.rulesets.combo.maneuvers import Outcome
from fightcard.rulesets.combo.resolver import Resolver
from fightcard.rulesets.combo.results import Hand, HandScoring, Result
from fightcard.rulesets.combo.state import Attempt, Fighter, Fighters
from fightcard.rulesets.combo.tokens import Token, Tokens
from fightcard.rulesets.combo.turn import Turns

PICK_A_DIE_ASSUMPTION = "A die is picked whenever that raises the mean damage."


@dataclass(frozen=True, slots=True)
class Odds:
    """What depends only on the roll."""

    outcomes: Mapping[Outcome, float]
    mean_damage: float
    """In full, even where the target has less health to lose."""
    mean_healing: float
    """In full too."""
    chances: Mapping[int, float]
    """Of each count of successes that can stand."""
    results: Mapping[int, Result]
    """What each of those does, with the weapon."""


class Aftermath(NamedTuple):
    """How a result changes tokens, if its damage leaves the target standing."""

    on_target: Tokens
    on_user: Tokens
    backlash: int
    """The fewest tokens that it can leave on the user, who may take a kind that does not stick."""


@dataclass(frozen=True, slots=True)
class Forecast:
    odds: Odds
    placed: Mapping[Token, float]
    """The tokens that the target gains, on average."""
    removed: Mapping[Token, float]
    mean_cost: float
    """The tokens that the user gains."""


def forecast(turns: Turns, attempt: Attempt, fighters: Fighters | None = None) -> Forecast:
    """`fighters` are as they stand once it is declared. Without them, nobody holds a token."""
    fighters = fighters or tuple(Fighter(sheet.health) for sheet in turns.sheets)
    odds, cost = odds_of(turns.resolver, attempt), 0.0
    placed: dict[Token, float] = {}
    removed: dict[Token, float] = {}
    for counted, chance in odds.chances.items():
        after = aftermath(turns, fighters, attempt, odds.results[counted])
        for token, change in after.on_target.counts.items():
            tally = placed if change > 0 else removed
            tally[token] = tally.get(token, 0.0) + chance * abs(change)
        cost += chance * (after.on_user.clamped().total + after.backlash)
    return Forecast(odds, placed, removed, cost)


def aftermath(turns: Turns, before: Fighters, attempt: Attempt, result: Result) -> Aftermath:
    seat, target = attempt.seat, attempt.target
    landed, _ = turns.on_target(before, attempt, result)
    paid, _ = turns.give(landed, attempt, seat, result.on_user)
    endings = (
        turns.give(paid, attempt, seat, Tokens({token: result.backlash}))[0]
        for token in (turns.backlash_kinds(attempt) if result.backlash else ())
    )
    return Aftermath(
        landed[target].tokens - before[target].tokens,
        paid[seat].tokens - landed[seat].tokens,
        min((it[seat].tokens.total - paid[seat].tokens.total for it in endings), default=0),
    )


@lru_cache(maxsize=1_024)
def odds_of(resolver: Resolver, attempt: Attempt) -> Odds:
    ways, rolls = Counter[int](), resolver.edition.die ** len(resolver.pool(attempt).dice)
    damage = 0.0
    for counted, die, weight in _rolls(resolver, attempt):
        ways[counted] += weight
        damage += weight / rolls * _mean_damage(resolver, attempt, counted, die)
    results = {counted: resolver.result(attempt, counted) for counted in ways}
    by_outcome = {o: sum(n for it, n in ways.items() if results[it].outcome is o) for o in Outcome}
    chances = {counted: weight / rolls for counted, weight in ways.items()}
    return Odds(
        {outcome: share(n, rolls - n) for outcome, n in by_outcome.items()},
        damage,
        sum(chance * results[counted].healing for counted, chance in chances.items()),
        chances,
        results,
    )


def best_die(resolver: Resolver, attempt: Attempt, hand: Hand) -> int | None:
    """The face that gives the most damage on average; none if the weapon does as well."""
    worth_taking = _faces_worth_taking(resolver, attempt, hand.successes)
    return next((face for face in worth_taking if face in hand.faces), None)


def _mean_damage(resolver: Resolver, attempt: Attempt, counted: int, die: int | None) -> float:
    damage = resolver.damage(attempt, resolver.outcome(attempt, counted), die)
    return damage.mean if damage else 0.0


def _faces_worth_taking(resolver: Resolver, attempt: Attempt, successes: int) -> list[int]:
    """Those that beat the weapon, the best first."""

    def damage(die: int | None) -> float:
        # Rounding keeps equal means equal, whatever order their terms were added in.
        return round(_mean_damage(resolver, attempt, resolver.counted(successes, die), die), 9)

    weapon = damage(None)
    damages = {face: damage(face) for face in range(1, resolver.edition.die + 1)}
    return sorted((f for f in damages if damages[f] > weapon), key=lambda face: -damages[face])


def _rolls(resolver: Resolver, attempt: Attempt) -> Iterator[tuple[int, int | None, int]]:
    """Each count of successes that is left with each die that is taken, and in how many rolls.

    A face is taken in the rolls that show it and no better one, so no hand need be listed.
    """
    pool, faces = resolver.pool(attempt), range(1, resolver.edition.die + 1)
    dice, may_pick = len(pool.dice), isinstance(pool.scoring, HandScoring)
    all_hits = sum(map(pool.scoring.counts, faces))
    for successes in range(dice + 1):
        hits, misses = all_hits, len(faces) - all_hits
        rolls = _rolls_among(hits, misses, dice, successes)
        for face in _faces_worth_taking(resolver, attempt, successes) if may_pick else ():
            hits, misses = (hits - 1, misses) if pool.scoring.counts(face) else (hits, misses - 1)
            without = _rolls_among(hits, misses, dice, successes)
            if rolls > without:
                yield resolver.counted(successes, face), face, rolls - without
            rolls = without
        if rolls:
            yield successes, None, rolls


def _rolls_among(hits: int, misses: int, dice: int, successes: int) -> int:
    """How many rolls have this many successes, with so many faces that count and that do not."""
    rolls: int = comb(dice, successes) * hits**successes * misses ** (dice - successes)
    return rolls
