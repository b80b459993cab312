"""Facility's odds, plans and rules of thumb."""

from fightcard.rulesets.facility.odds.analyst import FacilityAnalyst

ANALYST = FacilityAnalyst
