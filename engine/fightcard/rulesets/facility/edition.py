"""Facility's numbers and lists. The defaults are Scott's."""

from collections.abc import Sequence

from pydantic import Field, ValidationInfo, field_validator

from fightcard.core.facts import isolated, listed
from fightcard.core.models import Name, Sheet, checked
from fightcard.core.powers.holders import PoweredEdition
from fightcard.errors import Refusal
from fightcard.rulesets.facility.powers import SCOPE
from fightcard.rulesets.facility.sheet import MAX_STAT, MAX_STATS, FacilitySheet
from fightcard.rulesets.facility.stat_names import CONSTITUTION, stat_key, stat_meant

MAX_SIDES = 100
MIDDLING_STAT = 5
_AUTHORS_STATS = ("physical", "energy", "intelligence")


class FacilityEdition(PoweredEdition):
    scope = SCOPE

    die: int = Field(
        10,
        ge=2,
        le=MAX_SIDES,
        title="Sides of the die",
        description="Each fighter adds one die to a stat. A larger die means more luck and damage.",
    )
    stats: tuple[Name, ...] = Field(
        _AUTHORS_STATS,
        min_length=1,
        max_length=MAX_STATS,
        title="Stats",
        description="What every character has to roll with. A character may add others.",
    )
    outwit_stat: Name | None = Field(
        "intelligence",
        validate_default=True,
        title="The stat that outwits",
        description="A winning roll that includes it outwits, and does no damage.",
        json_schema_extra={"among": "stats"},
    )
    outwit_bonus: int = Field(
        1,
        ge=0,
        le=MAX_STAT,
        title="Bonus for outwitting",
        description="What an outwitter who stays adds to their next roll.",
    )

    @field_validator("stats")
    @classmethod
    def _stat_keys(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        stats: list[str] = []
        for place, name in enumerate(names):
            stats.append(stat_key(name, stats, str(place)))
        return tuple(stats)

    @field_validator("outwit_stat")
    @classmethod
    def _among_the_stats(cls, name: str | None, info: ValidationInfo) -> str | None:
        if name is None or "stats" not in info.data:
            return name
        if stat := stat_meant(name.lower(), info.data["stats"]):
            return stat
        raise Refusal(
            f"The stat that outwits, “{name}”, is not among the stats. Choose one, or none."
        )

    def ratings(self, sheet: FacilitySheet) -> dict[str, int]:
        """A sheet's ratings: these rules' stats, at 0 unless it has them, and then its others."""
        written = {self.name_meant(stat, sheet): value for stat, value in sheet.stats.items()}
        return dict.fromkeys(self.stats, 0) | written

    def misfits(self, sheet: Sheet) -> Sequence[Refusal]:
        sheet = checked(FacilitySheet, sheet)
        found, names = [], set()
        for stat, value in sheet.stats.items():
            name = self.name_meant(stat, sheet)
            if name in names:
                found.append(Refusal(f"The stat “{name}” is listed twice.", f"stats.{stat}"))
            elif value and self._drops(name) and not self.has_removed(name):
                found.append(Refusal(f"These rules have no stat called “{name}”.", f"stats.{stat}"))
            names.add(name)
        if len(self._in_play(sheet)) > MAX_STATS:
            too_many = f"A character can have at most {MAX_STATS} stats, counting {self._listed}."
            found.append(Refusal(too_many, "stats"))
        return found

    def fitted(self, sheet: Sheet) -> FacilitySheet:
        sheet = checked(FacilitySheet, sheet)
        return sheet.model_copy(update={"stats": self._in_play(sheet)})

    def adapted(self, sheet: Sheet) -> FacilitySheet:
        """The ratings of dropped stats pass to the new ones, in order."""
        sheet = checked(FacilitySheet, sheet)
        own = self.with_new_names(sheet.stats)
        spare = (value for stat, value in own.items() if stat not in self.stats)
        stats = {
            stat: own[stat] if stat in own else next(spare, MIDDLING_STAT) for stat in self.stats
        }
        return sheet.model_copy(update={"stats": stats})

    def name_meant(self, name: str, sheet: Sheet) -> str:
        """The stat that a name means: "int" is "intelligence", unless the sheet has both."""
        assert isinstance(sheet, FacilitySheet)
        is_exact = name in _AUTHORS_STATS or self.has_removed(name)
        meant = None if is_exact else stat_meant(name, self.stats)
        return meant if meant and meant not in sheet.stats else name

    def doubts(self, sheet: FacilitySheet) -> list[str]:
        """What can be played on a sheet, but is unlikely to be meant."""
        name, ratings = isolated(sheet.name), self.ratings(sheet)
        own = [stat for stat in ratings if stat not in self.stats]
        found = [
            f"{name}’s “{isolated(stat)}” is a stat of its own, and does not count as {usual}."
            for stat in own
            if (usual := stat_meant(stat, (*self.stats, CONSTITUTION)))
        ]
        if own and not any(ratings[stat] for stat in self.stats):
            found.append(f"{name} has 0 in {self._listed}, the stats of these rules.")
        return found

    def warnings(self) -> Sequence[str]:
        found = []
        if self.stats == (self.outwit_stat,):
            found.append(
                f"The only stat, {isolated(self.stats[0])}, outwits. Nobody can do damage with it, "
                "so a fight ends only when somebody escapes or yields."
            )
        if self.outwit_stat is None and self.changes("outwit_bonus"):
            found.append("No stat outwits, so the bonus for outwitting is never given.")
        if self.outwit_stat and self.outwit_bonus >= self.die:
            found.append(
                f"A bonus of +{self.outwit_bonus} outweighs the d{self.die}: "
                "against an equal stat, an outwitter cannot lose the next round."
            )
        return found

    @property
    def _listed(self) -> str:
        return listed([isolated(stat) for stat in self.stats])

    def _drops(self, stat: str) -> bool:
        return (stat in _AUTHORS_STATS or self.has_removed(stat)) and stat not in self.stats

    def _in_play(self, sheet: FacilitySheet) -> dict[str, int]:
        return {stat: value for stat, value in self.ratings(sheet).items() if not self._drops(stat)}
