"""A fight of this system, as its screens see it."""

from fightcard.rulesets.combo.rules import Combo
from fightcard.rulesets.combo.state import State
from fightcard_web.seam.view import View

ComboView = View[Combo, State]
