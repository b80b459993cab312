"""A Facility character."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from fightcard.core.facts import isolated
from fightcard.core.models import Name
from fightcard.core.powers.holders import PoweredSheet
from fightcard.core.wear import DEAD, Wear, WornSheet, within
from fightcard.errors import Refusal
from fightcard.rulesets.facility.powers import SCOPE
from fightcard.rulesets.facility.stat_names import CONSTITUTION, stat_key

MAX_STAT = 99
MAX_STATS = 12
MAX_CONSTITUTION = 999

Rating = Annotated[int, Field(ge=0, le=MAX_STAT)]
_STAT_LOST = "stat:"
# An unhurt sheet is written as it was before wounds carried over.
_ONLY_IF_ANY = Field(exclude_if=lambda lost: not lost)


def _side_name(side: object) -> object:
    return str(side) if isinstance(side, int) else side


def _constitution_key(fields: dict[object, object]) -> object:
    return next((key for key in fields if str(key).lower() in ("con", CONSTITUTION)), None)


class FacilitySheet(PoweredSheet, WornSheet):
    scope = SCOPE
    main_wear = CONSTITUTION
    named_by_edition = ("stats", "stats_lost")

    stats: dict[Name, Rating] = Field(default_factory=dict)
    """The stats as they were written.

    An edition fills in its own stats and reads their short names.
    """
    constitution: int = Field(ge=1, le=MAX_CONSTITUTION)
    side: Annotated[Name | None, BeforeValidator(_side_name)] = None
    """Fighters who name the same side are allies. Without one, a fighter is alone."""
    ally: Annotated[int | None, Field(exclude_if=lambda seat: seat is None)] = Field(None, ge=0)
    """The seat of an earlier fighter, whose side a late arrival takes."""

    # What earlier fights have cost.
    constitution_lost: Annotated[int, _ONLY_IF_ANY] = Field(0, ge=0, le=MAX_CONSTITUTION)
    stats_lost: Annotated[dict[Name, Rating], _ONLY_IF_ANY] = Field(default_factory=dict)
    dead: Annotated[bool, _ONLY_IF_ANY] = False

    @property
    def constitution_left(self) -> int:
        return self.constitution - self.constitution_lost

    @property
    def stats_left(self) -> dict[str, int]:
        lost = self.stats_lost
        return {stat: max(0, value - lost.get(stat, 0)) for stat, value in self.stats.items()}

    @property
    def injurable(self) -> Mapping[str, int]:
        return self.stats

    @property
    def wear(self) -> Wear:
        return wear_of(self.constitution_lost, self.stats_lost, dead=self.dead)

    def with_wear(self, wear: Wear) -> Self:
        stats = {key.removeprefix(_STAT_LOST): wear[key] for key in wear if _STAT_LOST in key}
        most = {stat: self.stats.get(stat, MAX_STAT) for stat in stats}
        lost = {stat: within(amount, most[stat]) for stat, amount in stats.items()}
        changes = {
            "constitution_lost": within(wear.get(CONSTITUTION, 0), self.constitution),
            "stats_lost": {stat: amount for stat, amount in lost.items() if amount},
            "dead": wear.get(DEAD, 0) > 0,
        }
        return self.model_copy(update=changes)

    def wear_label(self, key: str, amount: int) -> str:
        return "Constitution" if key == CONSTITUTION else isolated(key.removeprefix(_STAT_LOST))

    def why_unfit(self) -> str | None:
        if self.dead:
            return "is dead"
        return None if self.constitution_left else "is out, and needs a rest"

    @model_validator(mode="after")
    def _losses_fit(self) -> Self:
        if self.constitution_left < 0:
            most = f"Constitution lost can be at most {self.constitution}."
            raise Refusal(most, "constitution_lost")
        return self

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

    @field_validator("stats", "stats_lost")
    @classmethod
    def _stat_keys(cls, written: dict[str, int]) -> dict[str, int]:
        if len(written) > MAX_STATS:
            raise Refusal(f"A character can have at most {MAX_STATS} stats.")
        stats: dict[str, int] = {}
        for name, value in written.items():
            stats[stat_key(name, stats)] = value
        return stats


def wear_of(constitution: int, stats: Mapping[str, int], *, dead: bool) -> Wear:
    lost = {_STAT_LOST + stat: amount for stat, amount in stats.items()}
    wear = {CONSTITUTION: constitution, **lost, DEAD: int(dead)}
    return {key: amount for key, amount in wear.items() if amount}
