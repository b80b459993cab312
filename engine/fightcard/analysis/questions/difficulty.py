"""How hard a fight is for the side of its first fighter. The grades are ours."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import fmean

from fightcard.analysis.analysts import new_analyst
from fightcard.analysis.forecast import Share
from fightcard.analysis.simulation import Bout, estimate, mean_and_reach, simulate
from fightcard.core.protocol import AnyRuleset, Seat
from fightcard.core.work import Work
from fightcard.fight.header import Header


@dataclass(frozen=True, slots=True)
class Grade:
    key: str
    label: str
    fewest_wins: float
    most_health_lost: float


GRADES = (
    Grade("trivial", "Trivial", 0.99, 0.15),
    Grade("easy", "Easy", 0.95, 0.35),
    Grade("moderate", "Moderate", 0.85, 0.6),
    Grade("hard", "Hard", 0.6, 1.0),
    Grade("deadly", "Deadly", 0.2, 1.0),
    Grade("hopeless", "Hopeless", 0.0, 1.0),
)
"""An encounter has the first that fits."""
_FIGHTS, _MOVES = 300, 30_000
_NOTICEABLE_LOSS = 0.01


def grade(wins: float, lost: float) -> Grade:
    return next(it for it in GRADES if wins >= it.fewest_wins and lost <= it.most_health_lost)


def grades(rules: AnyRuleset, bouts: Sequence[Bout], party: Sequence[Seat]) -> list[Grade]:
    """The easiest and the hardest that the 95% intervals allow, or the one that they agree on."""
    fewest_wins, most_wins = estimate(party[0] in bout.winners for bout in bouts).interval
    lost, reach = mean_and_reach(health_lost(rules, bout.state, party) for bout in bouts)
    ends = grade(most_wins, lost - reach), grade(fewest_wins, min(1.0, lost + reach))
    return list(dict.fromkeys(ends))


@dataclass(frozen=True, slots=True)
class Difficulty:
    verdict: str
    """Two grades, where the sample cannot tell them apart."""
    detail: str


def difficulty(header: Header, party: Sequence[Seat]) -> Work[Difficulty]:
    """Grade an encounter between sensible bots, so that any two can be compared."""
    analyst = new_analyst(header)
    bouts = yield from simulate(analyst, fights=_FIGHTS if analyst.has_dice else 1, moves=_MOVES)
    wins = estimate(party[0] in bout.winners for bout in bouts)
    if not analyst.has_dice:
        outcome = "win" if wins.hits else "lose" if bouts[0].winners else "draw"
        return Difficulty(f"The party should {outcome}", "No dice decide it.")
    verdict = " to ".join(it.label for it in grades(analyst.rules, bouts, party))
    share = Share("", wins.chance, interval=wins.interval)
    spread = f" ({share.range_text})" if share.range_text else ""
    lost = fmean(health_lost(analyst.rules, bout.state, party) for bout in bouts)
    cost = f", and ends {lost:.0%} down on health" if lost >= _NOTICEABLE_LOSS else ""
    return Difficulty(verdict, f"The party wins {share.text}{spread}{cost}.")


def health_lost(rules: AnyRuleset, state: Hashable, party: Sequence[Seat]) -> float:
    """The share of its full health that the party has lost, earlier fights included."""
    gauges = [gauge for seat in party for gauge in rules.gauges(state, seat) if gauge.full]
    full = sum(gauge.full or 0 for gauge in gauges)
    return 1 - sum(max(0, gauge.value) for gauge in gauges) / full if full else 0.0
