"""Combo’s screens, plugged into the app."""

from fightcard_web.seam.manifest import Screens, register, rules_template
from fightcard_web.systems.combo.builder import ComboBuilder
from fightcard_web.systems.combo.tracker import ComboTracker

register(
    "combo",
    Screens(
        builder=ComboBuilder,
        tracker=ComboTracker(),
        rules_page=rules_template("systems/combo/rules.html"),
    ),
)
