"""Fighting Shonen Now: Model Two (`shonen`) and Model One (`shonen-classic`)."""

from fightcard.core.manifest import System
from fightcard.core.registry import Listing, register


def _model_two() -> System:
    from fightcard.rulesets.shonen.manifest import SHONEN

    return SHONEN


def _model_one() -> System:
    from fightcard.rulesets.shonen.manifest import CLASSIC

    return CLASSIC


register(
    Listing("shonen", "Fighting Shonen Now", "Secret picks, best of three", _model_two, place=1)
)
register(
    Listing("shonen-classic", "Shonen Classic", "One Style, a heap of dice", _model_one, place=2)
)
