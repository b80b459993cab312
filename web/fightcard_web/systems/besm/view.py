"""A fight of this system, as its screens see it."""

from fightcard.rulesets.besm.rules import Besm
from fightcard.rulesets.besm.state import State
from fightcard_web.seam.view import View

BesmView = View[Besm, State]
