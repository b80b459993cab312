"""Facility’s screens, plugged into the app."""

from fightcard_web.seam.manifest import Screens, register, rules_template
from fightcard_web.systems.facility.builder import FacilityBuilder
from fightcard_web.systems.facility.by_post import Tags
from fightcard_web.systems.facility.tracker import FacilityTracker

register(
    "facility",
    Screens(
        builder=FacilityBuilder,
        tracker=FacilityTracker(),
        rules_page=rules_template("systems/facility/rules.html"),
        by_post=Tags(),
    ),
)
