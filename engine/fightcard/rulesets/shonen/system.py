"""The two systems, with their example characters."""

from fightcard.protocol import System
from fightcard.rulesets.shonen.model_one import ModelOne
from fightcard.rulesets.shonen.model_two import ModelTwo
from fightcard.rulesets.shonen.rulings import ModelOneRulings, ModelTwoRulings
from fightcard.rulesets.shonen.sheets import CLASSIC_STYLES, STYLES, ModelOneSheet, ModelTwoSheet


def _model_two(name: str, *ratings: int) -> ModelTwoSheet:
    return ModelTwoSheet(name=name, styles=dict(zip(STYLES, ratings, strict=True)))


def _model_one(name: str, *ratings: int) -> ModelOneSheet:
    return ModelOneSheet(name=name, styles=dict(zip(CLASSIC_STYLES, ratings, strict=True)))


# The author gives each of them three Model Two ratings. The rest are ours.
_DUEL = (
    _model_two("Noriko", 2, 3, 1, 2, 2, 3, 4, 0, 0, 0, 0),
    _model_two("Zen", 2, 1, 3, 3, 1, 2, 0, 0, 0, 3, 0),
)
_CLASSIC_DUEL = (
    _model_one("Noriko", 4, 3, 2, 0, 1, 0, 1, 0),
    _model_one("Zen", 1, 1, 0, 4, 2, 0, 3, 0),
)

SYSTEMS = (
    System("shonen", 1, ModelTwoSheet, ModelTwoRulings, ModelTwo, range(2, 3), _DUEL, _DUEL),
    System(
        "shonen-classic",
        1,
        ModelOneSheet,
        ModelOneRulings,
        ModelOne,
        range(2, 3),
        _CLASSIC_DUEL,
        _CLASSIC_DUEL,
    ),
)
