"""A fight of this system, as its screens see it."""

from fightcard.rulesets.combo.play.state import State
from fightcard.rulesets.combo.rules import Combo
from fightcard_web.seam.view import View

ComboView = View[Combo, State]
