"""Facility's switches."""

from typing import Annotated, Literal

from pydantic import Field

from fightcard.core.models import Rulings
from fightcard.core.switches import switch

# Fights from before this switch do not mention it, and are still written as they were.
_UNWRITTEN_IF_OPEN = Field(exclude_if=lambda picks: picks == "open")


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
    picks: Annotated[Literal["open", "secret"], _UNWRITTEN_IF_OPEN] = switch(
        "Picks",
        "In the open, a later writer sees the earlier one’s stat and die. "
        "Secret picks are revealed together, before any die is rolled.",
        {"open": "Open", "secret": "Secret"},
        default="open",
    )
