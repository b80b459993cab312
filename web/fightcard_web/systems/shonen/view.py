"""A fight of this system, as its screens see it."""

from fightcard.rulesets.shonen.duel import AnyDuel, State
from fightcard_web.seam.view import View

ShonenView = View[AnyDuel, State]
