"""How each strength of bot does against the one below, over seeded match-ups."""

from collections.abc import Callable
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


def report() -> str:
    rows = ["| System | Sensible against random | Best against sensible |", "|---|---|---|"]
    for system in registry.listings():
        best = _told(margin(system, BEST, SENSIBLE)) if system in _SOLVED else "no best bot"
        title = registry.listing(system).title
        rows.append(f"| {title} | {_told(margin(system, SENSIBLE, RANDOM))} | {best} |")
    return "\n".join(rows)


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
