"""Combo-Based Combat, by Andreas Walters of Metal Weave Games: setups place tokens for procs."""

from fightcard.core.manifest import System
from fightcard.core.registry import Listing, register


def _load() -> System:
    from fightcard.rulesets.combo.manifest import COMBO

    return COMBO


register(Listing("combo", "Combo-Based Combat", "A party sets up, then cashes in", _load, place=5))
