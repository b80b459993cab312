"""How hard an encounter is. The scale is ours, not the author's."""

from collections.abc import Sequence

from fightcard.analysis.lab.findings import mean_and_reach
from fightcard.analysis.simulation import Bout, estimate
from fightcard.rulesets.combo.analysis.health import health_left
from fightcard.rulesets.combo.rules import Combo

GRADES = (
    ("Trivial", 0.99, 0.15),
    ("Easy", 0.95, 0.35),
    ("Moderate", 0.85, 0.6),
    ("Hard", 0.6, 1.0),
    ("Deadly", 0.2, 1.0),
    ("Hopeless", 0.0, 1.0),
)
"""The first that fits: the party wins at least this often, and loses at most this much health."""


def grade(wins: float, health_lost: float) -> str:
    return next(name for name, least, most in GRADES if wins >= least and health_lost <= most)


def graded(rules: Combo, bouts: Sequence[Bout]) -> list[str]:
    """Each grade that the 95% intervals allow, the easiest first."""
    fewest_wins, most_wins = estimate(bout.winners == rules.heroes for bout in bouts).interval
    lost, reach = mean_and_reach(1 - health_left(rules, it.state, rules.heroes) for it in bouts)
    easiest, hardest = grade(most_wins, lost - reach), grade(fewest_wins, min(1.0, lost + reach))
    names = [name for name, _, _ in GRADES]
    return names[names.index(easiest) : names.index(hardest) + 1]
