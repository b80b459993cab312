"""Facility: Scott’s round-by-round system for play by post."""

from fightcard.core.manifest import System
from fightcard.core.registry import Listing, register


def _load() -> System:
    from fightcard.rulesets.facility.manifest import FACILITY

    return FACILITY


register(Listing("facility", "Facility", "A stat and a d10, made for posts", _load, place=3))
