"""The author's Styles, and the sheets of both models. An edition checks what a sheet may rate."""

from typing import Annotated

from pydantic import Field, PlainValidator, field_validator

from fightcard.core.facts import isolated
from fightcard.core.models import Name, clean_name
from fightcard.core.powers.holders import PoweredSheet
from fightcard.core.typed.notation import MAX_DICE, parse_dice
from fightcard.errors import Refusal
from fightcard.rulesets.shonen.powers import SCOPE

MAX_RATING = MAX_DICE // 2
"""The highest rating that an edition may allow. Two ratings make a pool."""
MAX_RATED_STYLES = 100
MAX_CLASSIC_STYLES = 24

TACTICAL = ("cunning", "rash", "cautious")
PHYSICAL = ("evasive", "forceful", "quick")
WEAPON = ("blade", "projectile", "unarmed", "magic", "weird")
STYLES = (*TACTICAL, *PHYSICAL, *WEAPON)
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


def style_key(name: str) -> str:
    """What sheets, picks and `beats` call a Model Two Style, however its name is written."""
    try:
        return clean_name(name.lower())
    except ValueError as error:
        raise Refusal(f"A Style’s name {error}.") from None


def capitalised(name: str) -> str:
    """A name that has capitals of its own is left as it was typed."""
    return name[:1].upper() + name[1:] if name.islower() else name


def style_label(name: str) -> str:
    """A Style's name for a sentence."""
    return isolated(capitalised(name))


class ModelTwoSheet(PoweredSheet):
    scope = SCOPE
    named_by_edition = ("styles",)

    styles: dict[str, Annotated[int, Field(ge=0, le=MAX_RATING)]] = Field(
        default_factory=dict, max_length=MAX_RATED_STYLES
    )
    """Each Style's rating by its key. An unlisted Style is 0."""

    @field_validator("styles")
    @classmethod
    def _by_key(cls, styles: dict[str, int]) -> dict[str, int]:
        ratings: dict[str, int] = {}
        for written, rating in styles.items():
            if (style := style_key(written)) in ratings:
                raise Refusal(f"The Style “{isolated(style)}” is listed twice.")
            ratings[style] = rating
        return ratings


def _rating_or_dice(value: object) -> int | str:
    if isinstance(value, str) and any(map(str.isalpha, value)):
        dice = parse_dice(value)
        if dice.flat and not dice.sides:
            # Stored, it would read as that many dice.
            raise ValueError("must have at least one die")
        return str(dice) if dice.sides else 0
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    digits = str(value).strip()
    if not (digits.isdecimal() and len(digits) <= 3 and int(digits) <= MAX_DICE):
        raise ValueError(f"must be a whole number from 0 to {MAX_DICE}, or dice such as 2d20+d6")
    return int(digits)


class ModelOneSheet(PoweredSheet):
    scope = SCOPE
    named_by_edition = ("styles",)

    styles: dict[Name, Annotated[int | str, PlainValidator(_rating_or_dice)]] = Field(
        default_factory=dict, max_length=MAX_CLASSIC_STYLES
    )
    """A rating is that many of the edition's die. A Style may list its own dice instead."""
