"""A hero or an adversary."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from fightcard.core.models import Sheet
from fightcard.core.notation import parse_dice
from fightcard.errors import Refusal
from fightcard.rulesets.combo.tokens import TOKENS, Token

Ability = Literal["str", "dex", "con", "int", "wis", "cha", "def"]
ABILITIES: tuple[Ability, ...] = ("str", "dex", "con", "int", "wis", "cha", "def")
DEFAULT_DEF = 2
MAX_ABILITY = 20
MAX_HEALTH = 9_999
MAX_CHALLENGE = 20
# A Pummel rolls the weapon once for each token, so these are tighter than other dice expressions.
MAX_WEAPON_DICE = 20
MAX_WEAPON_SIDES = 100


class ComboSheet(Sheet):
    abilities: dict[Ability, Annotated[int, Field(ge=0, le=MAX_ABILITY)]] = Field(
        default_factory=dict, validate_default=True
    )
    """An unlisted ability is 0, apart from DEF."""
    weapon: str = "d6"
    """Its damage: a dice expression or a number."""
    health: int = Field(20, ge=1, le=MAX_HEALTH)
    challenge: int | None = Field(None, ge=0, le=MAX_CHALLENGE)
    """The Challenge Rating. Only adversaries have one."""
    immunities: tuple[Token, ...] = ()

    @property
    def is_adversary(self) -> bool:
        return self.challenge is not None

    @field_validator("abilities")
    @classmethod
    def _all_seven(cls, written: dict[Ability, int]) -> dict[Ability, int]:
        return {key: written.get(key, DEFAULT_DEF if key == "def" else 0) for key in ABILITIES}

    @field_validator("weapon", mode="before")
    @classmethod
    def _dice_expression(cls, written: object) -> str:
        if not isinstance(written, str | int | float) or not str(written).strip():
            raise Refusal("The weapon needs a dice expression or a number, such as d6 or 3.")
        dice = parse_dice(str(written))
        if len(dice.sides) > MAX_WEAPON_DICE:
            raise Refusal(f"A weapon can have at most {MAX_WEAPON_DICE} dice.")
        if max(dice.sides, default=0) > MAX_WEAPON_SIDES:
            raise Refusal(f"A weapon’s dice can have at most {MAX_WEAPON_SIDES} sides.")
        return str(dice)

    @field_validator("immunities")
    @classmethod
    def _each_once(cls, written: tuple[Token, ...]) -> tuple[Token, ...]:
        return tuple(token for token in TOKENS if token in written)
