"""How each strength of bot does against the one below, over seeded match-ups."""

from collections.abc import Callable, Hashable, Sequence
from random import Random

from fightcard.analysis.analyst import AnyAnalyst
from fightcard.analysis.analysts import new_analyst
from fightcard.analysis.bots.bots import BEST, LABELS, RANDOM, SENSIBLE
from fightcard.analysis.chance import percent
from fightcard.analysis.lab.subject import share_of_win
from fightcard.analysis.simulation import Estimate, estimate, mean_and_reach, simulate
from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.core.facts import Fact
from fightcard.core.protocol import Answer, Choose, Done, Seat
from fightcard.core.work import finish
from fightcard.fight.header import Header
from fightcard.rulesets.shonen.sheets import CLASSIC_STYLES, STYLES

Written = dict[str, object]

_MATCHUPS, _FIGHTS = 20, 100
_GROUP_FIGHTS, _FIGHTS_A_MOVE = 150, 100
_DUELS = 1_000
_SOLVED = ("shonen", "shonen-classic", "facility", "besm")
_SIDES: dict[str, list[Written]] = {
    "facility": [{"side": side, "constitution": 3} for side in ("red", "blue")],
    "combo": [{"challenge": challenge, "health": 12} for challenge in (None, 1)],
}


def report() -> str:
    rows = ["| System | Sensible against random | Strongest against sensible |", "|---|---|---|"]
    for system in registry.listings():
        best = _told(margin(system, BEST, SENSIBLE)) if system in _SOLVED else "not solved"
        title = registry.listing(system).title
        rows.append(f"| {title} | {_told(margin(system, SENSIBLE, RANDOM))} | {best} |")
    rows += ["", "| Two against two | First side | Second side | Both |", "|---|---|---|---|"]
    for system in _SIDES:
        seeds = range(_GROUP_FIGHTS)
        first, second = ([search_gain(system, side, n) for n in seeds] for side in (0, 1))
        gains = " | ".join(map(told_gain, (first, second, first + second)))
        rows.append(f"| {registry.listing(system).title} | {gains} |")
    rows += ["", "| A BESM long combat | First seat | Second seat |", "|---|---|---|"]
    for level in (SENSIBLE, BEST):
        shares = " | ".join(_told(estimate(taking_over(level, seat))) for seat in (0, 1))
        rows.append(f"| {LABELS[level]} | {shares} |")
    return "\n".join(rows)


def close_duel(seed: int, most_energy: int = 120) -> AnyAnalyst:
    """The analyst of a random BESM duel between fighters who are closely matched."""
    random = Random(seed)
    ranges = {"combat_value": (8, 12), "energy": (0, most_energy), "rerolls": (0, 1)}
    sheets = [
        {"name": name, "health": 10} | {key: random.randint(*it) for key, it in ranges.items()}
        for name in "AB"
    ]
    return new_analyst(Header.new("besm", sheets, {"long_margin": random.choice([1, 2, 4])}))


def after_holding_back(duel: AnyAnalyst) -> Hashable:
    nothing = Choice.of("commit", energy=0, rerolls=0)
    state: Hashable = duel.rules.apply(duel.rules.start(), {0: nothing, 1: nothing})[0]
    return state


def taking_over(level: str, seat: Seat, duels: int = _DUELS) -> list[float]:
    """A bot's share of each long combat, against the sensible one. There are no dice."""
    levels = [level if its == seat else SENSIBLE for its in (0, 1)]
    return [
        share_of_win(finish(simulate(duel, state, levels=levels, fights=1))[0].winners, seat)
        for duel in map(close_duel, range(duels))
        if not isinstance(duel.rules.ask(state := after_holding_back(duel)), Done)
    ]


def search_gain(system: str, side: int, seed: int) -> float:
    """What searching added to one side's chance to win, in one fight against its sensible twins.

    Searching is too slow for the thousands of fights that counting wins would need. But over a
    fight, the gains of the single moves add up to the gain of the bot (the performance difference
    lemma), and each can be measured cheaply, by fresh fights between sensible bots.
    """
    random = Random(seed)
    pair = [{"name": "Bot", **_SHEETS[system](random, 0)} for _ in range(2)]
    sheets = [sheet | role for role in _SIDES[system] for sheet in pair]
    analyst = new_analyst(Header.new(system, sheets))
    rules, gains = analyst.rules, list[float]()

    def chance(state: Hashable, answer: Answer) -> float:
        after, _ = rules.apply(state, answer)
        fresh = 1_000 * (seed + 1) + len(gains)
        bouts = finish(simulate(analyst, after, seed=fresh, fights=_FIGHTS_A_MOVE))
        return estimate(share_of_win(bout.winners, 2 * side) for bout in bouts).chance

    def watch(state: Hashable, answer: Answer, facts: tuple[Fact, ...]) -> None:
        if isinstance(question := rules.ask(state), Choose):
            offers = (offer for offer in question.offers if offer.seat in answer)
            usual = {offer.seat: analyst.sensible(state, offer, random) for offer in offers}
            if usual != answer:
                gains.append(chance(state, answer) - chance(state, usual))

    levels = [BEST if seat // 2 == side else SENSIBLE for seat in range(len(sheets))]
    finish(simulate(analyst, levels=levels, seed=seed + 1, fights=1, watch=watch))
    return sum(gains)


def told_gain(gains: Sequence[float]) -> str:
    mean, reach = mean_and_reach(100 * gain for gain in gains)
    return f"{mean:+.1f} ({mean - reach:+.1f} to {mean + reach:+.1f})"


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
            shares += [share_of_win(bout.winners, seat) for bout in bouts]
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
