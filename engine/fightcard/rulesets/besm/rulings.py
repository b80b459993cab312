"""Diceless BESM's switches."""

from typing import Annotated, Literal

from pydantic import Field

from fightcard.core.models import Rulings
from fightcard.core.switches import switch


class BesmRulings(Rulings):
    long_margin: Annotated[int, Field(ge=0, le=9)] = switch(
        "A long combat",
        "The widest margin that leaves time to burn more Energy, use a power or flee.",
        {0: "Only a stalemate"} | {margin: f"{margin} or less" for margin in range(1, 10)},
        default=4,
    )
    dramatic: bool = switch(
        "Dramatic campaign",
        "A margin of 1 or 2 lasts for hours instead of many minutes.",
        {False: "Off", True: "On"},
        default=False,
    )
    gang_penalty: Literal[1, 2] = switch(
        "Outnumbered",
        "What each attacker costs the defender, beyond one and any Extra Defences.",
        {1: "−1, as in the post", 2: "−2, as in the rulebook"},
        default=1,
    )
    defender_total: Literal["faced", "per_attacker"] = switch(
        "A lone defender’s total",
        "Whose Armour and Extra Defences count against a defender who fights several.",
        {"faced": "The faced attacker’s", "per_attacker": "Each attacker’s in turn"},
        default="faced",
    )
