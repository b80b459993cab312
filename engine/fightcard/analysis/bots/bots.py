"""The bots' picks. A bot is shown a state and its own offer, and nothing else."""

from collections.abc import Hashable
from random import Random
from typing import TYPE_CHECKING

from fightcard.analysis.bots.search import searched
from fightcard.core.choices import Choice, FreeText
from fightcard.core.protocol import Offer
from fightcard.core.work import Work

if TYPE_CHECKING:
    from fightcard.analysis.analyst import AnyAnalyst

RANDOM, SENSIBLE, BEST = "random", "sensible", "best"
LABELS = {RANDOM: "Random", SENSIBLE: "Sensible", BEST: "Strongest"}


def levels(analyst: "AnyAnalyst", state: Hashable, *, searching: bool = False) -> tuple[str, ...]:
    """The strengths on offer, weakest first.

    Where best play is out of reach, the strongest bot searches, which takes a moment each move.
    It is listed there only with `searching`.
    """
    has_strongest = analyst.solver(state) or (searching and analyst.has_dice)
    return (RANDOM, SENSIBLE, BEST) if has_strongest else (RANDOM, SENSIBLE)


def choose(
    analyst: "AnyAnalyst", level: str, state: Hashable, offer: Offer, random: Random
) -> Work[Choice]:
    """Choose a bot's pick. A plan, if there is one, comes first."""
    if planned := analyst.by_plan(state, offer):
        return planned
    if level == RANDOM:
        return at_random(offer, random)
    if level == BEST and (solver := analyst.solver(state)):
        mix = yield from solver.mix(state, offer.seat)
        return random.choices(list(mix), list(mix.values()))[0]
    if level == BEST and analyst.has_dice:
        return (yield from searched(analyst, state, offer))
    return analyst.sensible(state, offer, random)


def at_random(offer: Offer, random: Random) -> Choice:
    option = random.choice(offer.options)
    args = tuple(
        (name, values.example if isinstance(values, FreeText) else random.choice(values))
        for name, values in option.params
    )
    return Choice(option.action, args)
