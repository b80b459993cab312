"""Styles and the character sheets of both models."""

from typing import Annotated

from pydantic import Field, PlainValidator, field_validator

from fightcard.core.models import Name, Sheet
from fightcard.core.notation import MAX_DICE, Dice, parse_dice
from fightcard.errors import Refusal

MAX_RATING = 5
MAX_CLASSIC_STYLES = 24

GROUPS = {
    "tactical": ("cunning", "rash", "cautious"),
    "physical": ("evasive", "forceful", "quick"),
    "weapon": ("blade", "projectile", "unarmed", "magic", "weird"),
}
STYLES = tuple(style for group in GROUPS.values() for style in group)
BEATS = {
    "cunning": "rash",
    "rash": "cautious",
    "cautious": "cunning",
    "evasive": "forceful",
    "forceful": "quick",
    "quick": "evasive",
}
CLASSIC_STYLES = (
    "Ninja Crap",
    "Punching Things Really Hard",
    "Crazy Acrobatic Gun-Dance-Fu",
    "Magical Hax",
    "Gimmicky Nonsense",
    "Playing with Toys",
    "Conserving the Animation Budget",
    "Defending Superior Japanese Animation on the Internet",
)


class ModelTwoSheet(Sheet):
    styles: dict[str, Annotated[int, Field(ge=0, le=MAX_RATING)]] = Field(
        default_factory=dict, validate_default=True
    )

    @field_validator("styles")
    @classmethod
    def _every_style(cls, styles: dict[str, int]) -> dict[str, int]:
        ratings: dict[str, int] = {}
        for written, rating in styles.items():
            style = written.strip().lower()
            if style not in STYLES:
                raise Refusal(f"There is no Style called “{written[:40]}”.")
            if style in ratings:
                raise Refusal(f"The Style “{style}” is listed twice.")
            ratings[style] = rating
        return {style: ratings.get(style, 0) for style in STYLES}


def _rating_or_dice(value: object) -> int | str:
    if isinstance(value, str) and "d" in value.lower():
        dice = parse_dice(value)
        if dice.flat and not dice.sides:
            # Stored, it would read as that many d6.
            raise ValueError("must have at least one die")
        return str(dice) if dice.sides else 0
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    digits = str(value).strip()
    if not (digits.isdecimal() and len(digits) <= 3 and int(digits) <= MAX_DICE):
        raise ValueError(f"must be a whole number from 0 to {MAX_DICE}, or dice such as 2d20+d6")
    return int(digits)


class ModelOneSheet(Sheet):
    styles: dict[Name, Annotated[int | str, PlainValidator(_rating_or_dice)]] = Field(
        default_factory=dict, validate_default=True, max_length=MAX_CLASSIC_STYLES
    )
    """A rating is that many d6. Under `any_dice` a Style may list its own dice instead."""

    @field_validator("styles")
    @classmethod
    def _original_eight(cls, styles: dict[str, int | str]) -> dict[str, int | str]:
        return styles or dict.fromkeys(CLASSIC_STYLES, 0)

    def dice(self, style: str) -> Dice:
        rating = self.styles[style]
        return parse_dice(rating) if isinstance(rating, str) else Dice((6,) * rating)
