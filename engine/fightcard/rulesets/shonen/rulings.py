"""The switches of both models."""

from typing import Literal

from fightcard.core.models import Rulings
from fightcard.core.switches import switch


class DuelRulings(Rulings):
    wins_needed: Literal[1, 2, 3, 4, 5] = switch(
        "Round wins needed",
        "The author plays best of three, which is two wins.",
        {wins: str(wins) for wins in range(1, 6)},
        default=2,
    )
    picks: Literal["secret", "open"] = switch(
        "Picks",
        "Secret picks are shown together. In the open, the last round’s winner declares first.",
        {"secret": "Secret", "open": "Open"},
        default="secret",
    )


class ModelTwoRulings(DuelRulings):
    ties: Literal["replay", "advantage"] = switch(
        "A tied round",
        "Replay it, or give it to whoever won more triangles.",
        {"replay": "Replay", "advantage": "Advantage takes it"},
        default="replay",
    )
    negative_successes: bool = switch(
        "Successes below 0",
        "Whether a lost triangle still costs a fighter who has no Success left.",
        {False: "Stop at 0", True: "Go negative"},
        default=False,
    )


class ModelOneRulings(DuelRulings):
    ties: Literal["replay"] = switch(
        "A tied round",
        "Nobody scores. This model has no triangles to break a tie.",
        {"replay": "Replay"},
        default="replay",
    )
    any_dice: bool = switch(
        "Dice",
        "The author’s first joke: a Style may list any dice at all, such as 2d20+d6.",
        {False: "The usual die", True: "Any dice"},
        default=False,
    )
