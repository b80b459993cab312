"""A Facility character."""

from typing import Annotated

from pydantic import BeforeValidator, Field, field_validator

from fightcard.core.models import Name, Sheet, clean_name
from fightcard.errors import Refusal

CORE_STATS = ("physical", "energy", "intelligence")
MAX_STAT = 99
MAX_STATS = 12
MAX_CONSTITUTION = 999
_TAG_MARKS = "/,[]:"


def _side_name(side: object) -> object:
    return str(side) if isinstance(side, int) else side


class FacilitySheet(Sheet):
    stats: dict[Name, Annotated[int, Field(ge=0, le=MAX_STAT)]] = Field(
        default_factory=dict, validate_default=True
    )
    constitution: int = Field(ge=1, le=MAX_CONSTITUTION)
    side: Annotated[Name | None, BeforeValidator(_side_name)] = None
    """Fighters who name the same side are allies. Without one, a fighter is alone."""

    @field_validator("stats")
    @classmethod
    def _core_stats_first(cls, written: dict[str, int]) -> dict[str, int]:
        stats: dict[str, int] = {}
        for name, value in written.items():
            stat = clean_name(name.lower())
            if stat in stats:
                raise Refusal(f"The stat “{stat}” is listed twice.")
            if stat == "constitution":
                raise Refusal("Constitution is never rolled, so it cannot be one of the stats.")
            if any(mark in stat for mark in _TAG_MARKS):
                raise Refusal(f"A stat’s name goes in tags, so it cannot hold any of {_TAG_MARKS}")
            stats[stat] = value
        stats = dict.fromkeys(CORE_STATS, 0) | stats
        if len(stats) > MAX_STATS:
            raise Refusal(f"A character can have at most {MAX_STATS} stats.")
        return stats
