"""Diceless BESM 3: one comparison of totals settles a whole battle."""

from fightcard.core.manifest import System
from fightcard.core.registry import Listing, register


def _load() -> System:
    from fightcard.rulesets.besm.manifest import BESM

    return BESM


register(
    Listing(
        "besm",
        "Diceless BESM",
        "No dice: how much will you burn?",
        _load,
        place=4,
        round_name="Exchange",
        has_dice=False,
    )
)
