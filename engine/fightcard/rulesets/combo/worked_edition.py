"""A worked edition. It is ours, not the author's."""

from fightcard.core.models import checked
from fightcard.rulesets.combo.edition import ComboEdition

FIRE_AND_RALLY = checked(
    ComboEdition,
    {
        "name": "Fire and Rally",
        "notes": "Ours, not the author’s. It adds a fourth token, Burn, which Ignite places and "
        "Detonate spends, and a third kind of maneuver: Rally helps an ally.",
        "tokens": ["vulnerable", "strain", "torment", "burn"],
        "maneuvers": {
            "ignite": {
                "title": "Ignite",
                "pool": ["dex", "int"],
                "defences": ["dex", "def"],
                "judgment": {"target": {"burn": 1}, "user": {"burn": 1}},
                "temperance": {"weapons": 1, "halved": True, "target": {"burn": 1}},
                "fortune": {
                    "weapons": 1,
                    "halved": True,
                    "target": {"burn": 1},
                    "target_per_step": {"burn": 1},
                },
            },
            "detonate": {
                "title": "Detonate",
                "pool": ["int", "wis"],
                "defences": ["con", "def"],
                "spends": ["burn"],
                "judgment": {"weapons": 1, "die_per_token": 6, "backlash": 1},
                "temperance": {"weapons": 1, "die_per_token": 8},
                "fortune": {"weapons": 1, "die_per_token": 12},
            },
            "rally": {
                "title": "Rally",
                "aim": "ally",
                "pool": ["wis", "cha"],
                "against": 2,
                "judgment": {"heal": 2, "clear": 1},
                "temperance": {"heal": 4, "clear": 1},
                "fortune": {"heal": 4, "heal_per_step": 2, "clear": 2},
            },
        },
    },
)
