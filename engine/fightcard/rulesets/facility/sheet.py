"""A Facility character."""

from typing import Annotated

from pydantic import BeforeValidator, Field, field_validator, model_validator

from fightcard.core.models import Name, Sheet
from fightcard.errors import Refusal
from fightcard.rulesets.facility.stat_names import CONSTITUTION, stat_key

MAX_STAT = 99
MAX_STATS = 12
MAX_CONSTITUTION = 999


def _side_name(side: object) -> object:
    return str(side) if isinstance(side, int) else side


def _constitution_key(fields: dict[object, object]) -> object:
    return next((key for key in fields if str(key).lower() in ("con", CONSTITUTION)), None)


class FacilitySheet(Sheet):
    stats: dict[Name, Annotated[int, Field(ge=0, le=MAX_STAT)]] = Field(default_factory=dict)
    """As written. An edition fills in its own stats and reads their short names."""
    constitution: int = Field(ge=1, le=MAX_CONSTITUTION)
    side: Annotated[Name | None, BeforeValidator(_side_name)] = None
    """Fighters who name the same side are allies. Without one, a fighter is alone."""

    @model_validator(mode="before")
    @classmethod
    def _find_constitution(cls, written: object) -> object:
        """People write it as "con", and among the stats."""
        if not isinstance(written, dict) or CONSTITUTION in written:
            return written
        sheet = dict(written)
        if key := _constitution_key(sheet):
            sheet[CONSTITUTION] = sheet.pop(key)
        elif isinstance(stats := sheet.get("stats"), dict) and (key := _constitution_key(stats)):
            sheet["stats"] = dict(stats)
            sheet[CONSTITUTION] = sheet["stats"].pop(key)
        return sheet

    @field_validator("stats")
    @classmethod
    def _stat_keys(cls, written: dict[str, int]) -> dict[str, int]:
        if len(written) > MAX_STATS:
            raise Refusal(f"A character can have at most {MAX_STATS} stats.")
        stats: dict[str, int] = {}
        for name, value in written.items():
            stats[stat_key(name, stats)] = value
        return stats
