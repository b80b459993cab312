"""The system, with its example characters."""

from typing import Any

from fightcard.header import MAX_FIGHTERS
from fightcard.protocol import System
from fightcard.rulesets.combo.rules import Combo
from fightcard.rulesets.combo.rulings import ComboRulings
from fightcard.rulesets.combo.sheet import ABILITIES, ComboSheet


def _sheet(name: str, scores: tuple[int, ...], **rest: Any) -> ComboSheet:
    return ComboSheet(name=name, abilities=dict(zip(ABILITIES, scores, strict=True)), **rest)


# The Bandit has the author's sample abilities. The rest is ours.
PARTY = (
    _sheet("Bard", (1, 2, 2, 3, 3, 4, 2), weapon="d4", health=18),
    _sheet("Knight", (4, 1, 3, 1, 2, 2, 3), weapon="d8", health=24),
    _sheet("Duelist", (2, 4, 2, 3, 1, 3, 2)),
)
_ENCOUNTER = (
    *PARTY,
    _sheet("Bandit", (2, 3, 2, 3, 2, 2, 2), challenge=1),
    _sheet(
        "Construct",
        (4, 1, 3, 1, 2, 0, 3),
        weapon="d10",
        health=36,
        challenge=1,
        immunities=("torment",),
    ),
)
_BOSS = _sheet("Ogre Chief", (5, 2, 3, 1, 2, 2, 2), weapon="2d6", health=60, challenge=2)
_FIGHTERS = range(2, MAX_FIGHTERS + 1)

SYSTEMS = (
    System(
        "combo", 1, ComboSheet, ComboRulings, Combo, _FIGHTERS, _ENCOUNTER, (*_ENCOUNTER, _BOSS)
    ),
)
