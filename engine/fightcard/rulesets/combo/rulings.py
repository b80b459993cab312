"""Combo’s switches."""

from typing import Literal

from fightcard.core.models import Rulings
from fightcard.core.switches import switch


class ComboRulings(Rulings):
    bands: Literal["exact", "near_miss", "within_one"] = switch(
        "What counts as Temperance",
        "The post never defines its three outcomes. Less than this is Judgment, more is Fortune.",
        {
            "exact": "Meeting the target",
            "near_miss": "Meeting it, or missing by 1",
            "within_one": "Within 1 either way",
        },
        default="exact",
    )
    overpower_judgment: Literal["target_loses", "target_gains", "user_gains"] = switch(
        "Overpower’s Judgment",
        "The post puts a minus before the Strain, which can be read three ways.",
        {
            "target_loses": "The target loses Strain",
            "target_gains": "The target gains Strain",
            "user_gains": "The user gains Strain",
        },
        default="target_loses",
    )
    heroes_shed: Literal[1, 0] = switch(
        "Heroes shed",
        "Adversaries shed their Challenge Rating in tokens each turn. The post leaves heroes out.",
        {1: "One token a turn", 0: "Nothing"},
        default=1,
    )
    pick_a_die: bool = switch(
        "Pick a die",
        "The author’s closing idea: one die of the pool may stand in for the weapon’s damage, "
        "but then it is no success.",
        {False: "Off", True: "On"},
        default=False,
    )
    torment_name: Literal["Torment", "Woe"] = switch(
        "The third token’s name",
        "The author likes both.",
        {"Torment": "Torment", "Woe": "Woe"},
        default="Torment",
    )
