"""Both Shonen models’ screens, plugged into the app."""

from fightcard_web.seam.manifest import Screens, register, rules_template
from fightcard_web.systems.shonen.builder import ModelOneBuilder, ModelTwoBuilder
from fightcard_web.systems.shonen.odds import details
from fightcard_web.systems.shonen.tracker import ModelOneTracker, ModelTwoTracker

register(
    "shonen",
    Screens(
        builder=ModelTwoBuilder,
        tracker=ModelTwoTracker(),
        rules_page=rules_template("systems/shonen/rules.html"),
        odds_details=details,
    ),
)
register(
    "shonen-classic",
    Screens(
        builder=ModelOneBuilder,
        tracker=ModelOneTracker(),
        rules_page=rules_template("systems/shonen/rules.html"),
        odds_details=details,
    ),
)
