"""Shonen's odds, plans and rules of thumb."""

from fightcard.rulesets.shonen.odds.analyst import ShonenAnalyst

ANALYST = ShonenAnalyst
