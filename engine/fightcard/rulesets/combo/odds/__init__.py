"""Combo’s odds and its sensible bot."""

from fightcard.rulesets.combo.odds.analyst import ComboAnalyst

ANALYST = ComboAnalyst
