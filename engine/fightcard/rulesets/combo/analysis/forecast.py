"""The exact odds of one maneuver, from the resolver and the steps that play itself uses."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import comb
from typing import NamedTuple

from fightcard.analysis.chance import share
from fightcard.rulesets.combo.maneuvers.model import Outcome
from fightcard.rulesets.combo.play.resolver import Resolver
from fightcard.rulesets.combo.play.results import Hand, HandScoring, Result
from fightcard.rulesets.combo.play.state import Attempt, Fighter, Fighters
from fightcard.rulesets.combo.play.turn import Turns
from fightcard.rulesets.combo.tokens import Token, Tokens

PICK_A_DIE_ASSUMPTION = "A die is picked whenever that raises the mean damage."


@dataclass(frozen=True, slots=True)
class Odds:
    """The odds of a maneuver that depend only on its roll."""

    outcomes: Mapping[Outcome, float]
    mean_damage: float
    """The mean damage in full, even where the target has less health to lose."""
    mean_healing: float
    """The mean healing, counted in full."""
    chances: Mapping[int, float]
    """The chance of each count of successes that can stand."""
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
    chances: dict[Result, float] = {}
    for counted, result in odds.results.items():
        chances[result] = chances.get(result, 0.0) + odds.chances[counted]
    for result, chance in chances.items():
        after = aftermath(turns, fighters, attempt, result)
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
    dice = len(resolver.pool(attempt).dice)
    ways, rolls, damage = Counter[int](), resolver.edition.die**dice, 0.0
    for counted, mean_damage, weight in _rolls(resolver, attempt, dice):
        ways[counted] += weight
        damage += weight / rolls * mean_damage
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
    worth_taking = _blows(resolver, attempt._replace(hand=None), hand.successes)
    return next(it.face for it in worth_taking if it.face is None or it.face in hand.faces)


class _Blow(NamedTuple):
    face: int | None
    """The die that is picked, or nothing for the weapon."""
    is_success: bool
    mean_damage: float


def _blows(resolver: Resolver, attempt: Attempt, successes: int) -> tuple[_Blow, ...]:
    """The faces that may be picked and beat the weapon, the best first, and then the weapon."""
    kept, dropped = (resolver.outcome(attempt, it) for it in (successes, successes - 1))
    return _ranked(resolver, attempt, kept, dropped)


@lru_cache(maxsize=256)
def _ranked(
    resolver: Resolver, attempt: Attempt, kept: Outcome, dropped: Outcome
) -> tuple[_Blow, ...]:
    """`dropped` is the outcome if the die that is picked was a success."""

    def blow(face: int | None) -> _Blow:
        is_success = face is not None and resolver.successes.counts(face)
        damage = resolver.damage(attempt, dropped if is_success else kept, face)
        return _Blow(face, is_success, damage.mean if damage else 0.0)

    may_pick = isinstance(resolver.pool(attempt).scoring, HandScoring)
    weapon, faces = blow(None), range(1, resolver.edition.die + 1) if may_pick else ()
    # Rounding keeps equal means equal, whatever order their terms were added in.
    ranked = sorted([weapon, *map(blow, faces)], key=lambda it: -round(it.mean_damage, 9))
    return tuple(ranked[: ranked.index(weapon) + 1])


def _rolls(resolver: Resolver, attempt: Attempt, dice: int) -> Iterator[tuple[int, float, int]]:
    """The successes that are left and the mean damage, for so many rolls each.

    A face is taken in the rolls that show it and no better one, so no hand need be listed.
    """
    sides = resolver.edition.die
    all_hits = sum(map(resolver.successes.counts, range(1, sides + 1)))
    for successes in range(dice + 1):
        hits, misses = all_hits, sides - all_hits
        rolls = _rolls_among(hits, misses, dice, successes)
        for face, is_success, damage in _blows(resolver, attempt, successes):
            hits, misses = (hits - 1, misses) if is_success else (hits, misses - 1)
            without = 0 if face is None else _rolls_among(hits, misses, dice, successes)
            if rolls > without:
                yield successes - is_success, damage, rolls - without
            rolls = without


def _rolls_among(hits: int, misses: int, dice: int, successes: int) -> int:
    """How many rolls have this many successes, with so many faces that count and that do not."""
    rolls: int = comb(dice, successes) * hits**successes * misses ** (dice - successes)
    return rolls
