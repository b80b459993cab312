"""How each strength of bot does against the one below, over seeded match-ups."""

from collections.abc import Callable
from functools import cache
from random import Random

from fightcard.analysis.analyst import new_analyst
from fightcard.analysis.bots.bots import BEST, RANDOM, SENSIBLE
from fightcard.analysis.chance import percent
from fightcard.analysis.simulation import Estimate, estimate, simulate
from fightcard.core import registry
from fightcard.core.work import finish
from fightcard.fight.header import Header
from fightcard.rulesets.shonen.sheets import CLASSIC_STYLES, STYLES

Written = dict[str, object]

_MATCHUPS, _FIGHTS = 20, 100
_SOLVED = ("shonen", "shonen-classic", "facility")
_TEAMS: dict[str, tuple[int, list[Written]]] = {
    "facility": (60, [{"side": side, "constitution": 3} for side in ("red", "blue")]),
    "combo": (200, [{"challenge": challenge, "health": 12} for challenge in (None, 1)]),
}
"""The fights on each side, which are few as searching is slow, and what sets the sides apart."""


def report() -> str:
    rows = ["| System | Sensible against random | Strongest against sensible |", "|---|---|---|"]
    for system in registry.listings():
        best = _told(margin(system, BEST, SENSIBLE)) if system in _SOLVED else "not solved"
        title = registry.listing(system).title
        rows.append(f"| {title} | {_told(margin(system, SENSIBLE, RANDOM))} | {best} |")
    rows += ["", "| Two against two | Side | Sensible | Strongest |", "|---|---|---|---|"]
    for system, (fights, _) in _TEAMS.items():
        title = registry.listing(system).title
        for label, sides in (("First", [0]), ("Second", [1]), ("Both", [0, 1])):
            shares = (
                estimate(team_fight(system, level, side, n) for side in sides for n in range(fights))
                for level in (SENSIBLE, BEST)
            )
            rows.append(f"| {title} | {label} | {' | '.join(map(_told, shares))} |")
    return "\n".join(rows)


@cache
def team_fight(system: str, level: str, side: int, seed: int) -> float:
    """One side's share of a fight against its sensible twins. No winner counts half."""
    random = Random(seed)
    pair = [{"name": "Bot", **_SHEETS[system](random, 0)} for _ in range(2)]
    sheets = [sheet | role for role in _TEAMS[system][1] for sheet in pair]
    levels = [level if seat // 2 == side else SENSIBLE for seat in range(len(sheets))]
    analyst = new_analyst(Header.new(system, sheets))
    (bout,) = finish(simulate(analyst, levels=levels, seed=seed, fights=1))
    return float(2 * side in bout.winners) if bout.winners else 0.5


def margin(
    system: str, stronger: str, weaker: str, matchups: int = _MATCHUPS, fights: int = _FIGHTS
) -> Estimate:
    """The stronger bot's share, playing each match-up from both seats. No winner counts half."""
    shares = []
    for seed in range(matchups):
        random = Random(seed)
        sheets = [{"name": "Bot", **_SHEETS[system](random, seat)} for seat in (0, 1)]
        analyst = new_analyst(Header.new(system, sheets))
        for seat, levels in enumerate(([stronger, weaker], [weaker, stronger])):
            bouts = finish(simulate(analyst, levels=levels, seed=seed, fights=fights))
            shares += [float(seat in bout.winners) if bout.winners else 0.5 for bout in bouts]
    return estimate(shares)


def _told(share: Estimate) -> str:
    return f"{percent(share.chance)} ({' to '.join(map(percent, share.interval))})"


def _rated(random: Random, names: tuple[str, ...], low: int, high: int) -> Written:
    return {name: random.randint(low, high) for name in names}


def _facility(random: Random, seat: int) -> Written:
    stats = _rated(random, ("physical", "energy", "intelligence"), 2, 9)
    return {"stats": stats, "constitution": random.randint(3, 6)}


def _besm(random: Random, seat: int) -> Written:
    energy = 10 * random.randint(4, 9)
    return {"combat_value": random.randint(6, 9), "health": 60, "energy": energy}


def _combo(random: Random, seat: int) -> Written:
    abilities = _rated(random, ("str", "dex", "con", "int", "wis", "cha"), 2, 4)
    return {"abilities": abilities, "challenge": 1 if seat else None}


_SHEETS: dict[str, Callable[[Random, int], Written]] = {
    "shonen": lambda random, _: {"styles": _rated(random, STYLES, 1, 4)},
    "shonen-classic": lambda random, _: {"styles": _rated(random, CLASSIC_STYLES, 1, 6)},
    "facility": _facility,
    "besm": _besm,
    "combo": _combo,
}
