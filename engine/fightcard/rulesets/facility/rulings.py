"""Facility's switches."""

from typing import Literal

from fightcard.core.models import Rulings
from fightcard.core.switches import switch


class FacilityRulings(Rulings):
    mode: Literal["rounds", "single_roll"] = switch(
        "Length",
        "Scott’s rounds, or the standard system: the highest total wins and nobody is damaged.",
        {"rounds": "Rounds", "single_roll": "A single roll"},
        default="rounds",
    )
    consequences: bool = switch(
        "Consequences",
        "Once a fight, a fighter may cancel a round’s damage by giving up part of a stat.",
        {True: "On", False: "Off"},
        default=True,
    )
    consequence_at_five: Literal["halve", "zero"] = switch(
        "A consequence on a stat of 5",
        "The post covers stats above 5 and below 5, but not 5 itself.",
        {"halve": "Halve it to 2", "zero": "Drop it to 0"},
        default="halve",
    )
    average: Literal["down", "up"] = switch(
        "Averaging two stats",
        "Which way an odd sum rounds.",
        {"down": "Round down", "up": "Round up"},
        default="down",
    )
