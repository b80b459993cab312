"""The system, with its example characters."""

from fightcard.header import MAX_FIGHTERS
from fightcard.protocol import System
from fightcard.rulesets.facility.rules import Facility
from fightcard.rulesets.facility.rulings import FacilityRulings
from fightcard.rulesets.facility.sheet import FacilitySheet

# Harry's energy and Electroninja's physical and energy are Scott's. The rest is ours.
_DUEL = (
    FacilitySheet(
        name="Harry", stats={"physical": 3, "energy": 8, "intelligence": 6}, constitution=5
    ),
    FacilitySheet(
        name="Electroninja", stats={"physical": 5, "energy": 7, "intelligence": 4}, constitution=6
    ),
)
_FIGHTERS = range(2, MAX_FIGHTERS + 1)

SYSTEMS = (
    System("facility", 1, FacilitySheet, FacilityRulings, Facility, _FIGHTERS, _DUEL, _DUEL),
)
