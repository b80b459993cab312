"""The system, with the characters of the post's worked examples."""

from fightcard.header import MAX_FIGHTERS
from fightcard.protocol import System
from fightcard.rulesets.besm.rules import Besm
from fightcard.rulesets.besm.rulings import BesmRulings
from fightcard.rulesets.besm.sheet import BesmSheet, Weapon

_TABITHA = BesmSheet(
    name="Tabitha",
    combat_value=7,
    health=60,
    energy=65,
    rerolls=1,
    weapons=(Weapon(name="Blaster pistol", level=4, kind="ranged"),),
)
_DETECTIVE = BesmSheet(
    name="Detective",
    combat_value=6,
    health=45,
    energy=40,
    weapons=(Weapon(name="Light pistol", level=3, kind="ranged"),),
)
_SAMURAI = BesmSheet(
    name="Samurai",
    combat_value=11,
    health=80,
    energy=90,
    damage_multiplier=8,
    extra_attacks=1,
    weapons=(Weapon(name="Magical katana", level=5),),
)

SYSTEMS = (
    System(
        "besm",
        1,
        BesmSheet,
        BesmRulings,
        Besm,
        range(2, MAX_FIGHTERS + 1),
        example=(_TABITHA, _DETECTIVE),
        presets=(_TABITHA, _DETECTIVE, _SAMURAI),
    ),
)
