"""A hero or an adversary."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from fightcard.core.models import Name
from fightcard.core.powers.holders import PoweredSheet
from fightcard.core.typed.notation import parse_dice
from fightcard.core.wear import Wear, WornSheet, within
from fightcard.errors import Refusal
from fightcard.rulesets.combo.powers import SCOPE
from fightcard.rulesets.combo.tokens import AUTHORS_TOKENS, Token, spelled

Ability = Literal["str", "dex", "con", "int", "wis", "cha", "def"]
ABILITIES: tuple[Ability, ...] = ("str", "dex", "con", "int", "wis", "cha", "def")
DEFAULT_DEF = 2
USUAL_CHALLENGE = 1
MAX_ABILITY = 20
MAX_HEALTH = 9_999
MAX_CHALLENGE = 20
# A Pummel rolls the weapon once for each token, so these are tighter than other dice expressions.
MAX_WEAPON_DICE = 20
MAX_WEAPON_SIDES = 100
MAX_LISTED = 100
"""The most immunities on a sheet, and the most maneuvers.

A character may gather them under several editions.
"""


def wear_of(health_lost: int) -> Wear:
    return {"health": health_lost} if health_lost > 0 else {}


def each_once(names: Sequence[str]) -> tuple[str, ...]:
    """Names that differ only in case count as one."""
    first = {name.casefold(): name for name in reversed(names)}
    return tuple(dict.fromkeys(first[name.casefold()] for name in names))


class ComboSheet(PoweredSheet, WornSheet):
    scope = SCOPE
    main_wear = "health"
    named_by_edition = ("immunities",)

    abilities: dict[Ability, Annotated[int, Field(ge=0, le=MAX_ABILITY)]] = Field(
        default_factory=dict, validate_default=True
    )
    """An unlisted ability is 0, apart from DEF."""
    weapon: str = "d6"
    """The weapon's damage: a dice expression or a number."""
    health: int = Field(20, ge=1, le=MAX_HEALTH)
    challenge: int | None = Field(None, ge=0, le=MAX_CHALLENGE)
    """The Challenge Rating. Only adversaries have one."""
    immunities: tuple[Name, ...] = Field((), max_length=MAX_LISTED)
    """The names of tokens. The edition says whether it has them."""
    maneuvers: tuple[Name, ...] | None = Field(
        None, max_length=MAX_LISTED, exclude_if=lambda keys: keys is None
    )
    """The keys of those that this fighter knows. Without a list, they know them all."""
    health_lost: int = Field(0, ge=0, le=MAX_HEALTH, exclude_if=lambda lost: not lost)
    """The Health lost in earlier fights. Tokens do not carry over."""

    @property
    def health_left(self) -> int:
        return self.health - self.health_lost

    @property
    def wear(self) -> Wear:
        return wear_of(self.health_lost)

    def with_wear(self, wear: Wear) -> Self:
        return self.model_copy(update={"health_lost": within(wear.get("health", 0), self.health)})

    def wear_label(self, key: str, amount: int) -> str:
        return "Health"

    def why_unfit(self) -> str | None:
        return None if self.health_left else "is out, and needs a rest"

    @property
    def is_adversary(self) -> bool:
        return self.challenge is not None

    def knows(self, maneuver: str) -> bool:
        return self.maneuvers is None or maneuver in self.maneuvers

    @model_validator(mode="after")
    def _loss_fits(self) -> Self:
        if self.health_left < 0:
            raise Refusal(f"Health lost can be at most {self.health}.", "health_lost")
        return self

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
    def _authors_first(cls, written: tuple[Token, ...]) -> tuple[Token, ...]:
        tokens = [spelled(token, AUTHORS_TOKENS) for token in written]
        return each_once([*(token for token in AUTHORS_TOKENS if token in tokens), *tokens])

    @field_validator("maneuvers")
    @classmethod
    def _each_once(cls, written: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return written and each_once(written)
