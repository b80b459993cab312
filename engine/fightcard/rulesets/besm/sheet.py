"""A diceless BESM character."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from fightcard.core.models import Model, Name, checked
from fightcard.core.powers.holders import PoweredSheet
from fightcard.core.wear import Wear, WornSheet, within
from fightcard.errors import Refusal
from fightcard.rulesets.besm.powers import SCOPE

MAX_LEVEL = 99
MAX_POINTS = 9_999
MAX_WEAPONS = 12
POINTS_PER_STAT = 5
USUAL_MULTIPLIER = 5

Level = Annotated[int, Field(ge=0, le=MAX_LEVEL)]
Points = Annotated[int, Field(ge=0, le=MAX_POINTS)]


class Weapon(Model):
    name: Name = "Weapon"
    level: Level
    kind: Literal["melee", "ranged"] = "melee"


class Stats(Model):
    body: Level
    mind: Level
    soul: Level

    @property
    def derived(self) -> dict[str, int]:
        """The sheet's fields that follow from these."""
        return {
            "combat_value": (self.body + self.mind + self.soul) // 3,
            "health": POINTS_PER_STAT * (self.body + self.soul),
            "energy": POINTS_PER_STAT * (self.mind + self.soul),
        }


class _OneWeapon(Model):
    weapon_level: Level


class _WithStats(Model):
    stats: Stats


def _as_text(side: object) -> object:
    return str(side) if isinstance(side, int) else side


class BesmSheet(PoweredSheet, WornSheet):
    scope = SCOPE
    main_wear = "energy_spent"

    stats: Stats | None = None
    """The stats, which give the Combat Value, Health and Energy that the sheet leaves out."""
    combat_value: Level
    health: int = Field(ge=1, le=MAX_POINTS)
    energy: Points = 0
    damage_multiplier: Level = USUAL_MULTIPLIER
    weapons: tuple[Weapon, ...] = Field((), max_length=MAX_WEAPONS)
    armour: Points = 0
    extra_attacks: Level = 0
    extra_defences: Level = 0
    rerolls: Level = 0
    combat_mastery: Level = 0
    melee_combat: Level = 0
    ranged_combat: Level = 0

    # What earlier fights have cost.
    health_lost: Points = 0
    energy_spent: Points = 0
    rerolls_spent: Level = 0

    # A fight's copy of the sheet says where the fighter stands in the line-up.
    npc: bool | None = None
    """If no sheet is marked as an NPC, the first fighter's enemies are, or without sides all but
    the first, unless they say otherwise."""
    side: Annotated[Name | None, BeforeValidator(_as_text)] = Field(
        None, exclude_if=lambda side: side is None
    )
    defender: bool = False
    """Whether all the others attack this fighter, if there are no sides. By default the first."""

    @property
    def health_left(self) -> int:
        return self.health - self.health_lost

    @property
    def energy_left(self) -> int:
        return self.energy - self.energy_spent

    @property
    def rerolls_left(self) -> int:
        return self.rerolls - self.rerolls_spent

    def with_spent(self, energy: int, rerolls: int) -> Self:
        """The sheet with this much spent in all, as far as it has that much to spend."""
        spent = {
            "energy_spent": within(energy, self.energy),
            "rerolls_spent": within(rerolls, self.rerolls),
        }
        return self.model_copy(update=spent)

    @property
    def wear(self) -> Wear:
        """Health is left out: it is for the GM to take and to give back."""
        spent = {"energy_spent": self.energy_spent, "rerolls_spent": self.rerolls_spent}
        return {key: amount for key, amount in spent.items() if amount}

    def with_wear(self, wear: Wear) -> Self:
        return self.with_spent(wear.get("energy_spent", 0), wear.get("rerolls_spent", 0))

    def wear_label(self, key: str, amount: int) -> str:
        if key == "energy_spent":
            return "Energy"
        return "re-roll" if abs(amount) == 1 else "re-rolls"

    @model_validator(mode="before")
    @classmethod
    def _spell_out(cls, written: object) -> object:
        if not isinstance(written, dict):
            return written
        data = dict(written)
        if "weapon_level" in data:
            if data.get("weapons"):
                raise Refusal("Give a weapon level or a list of weapons, not both.", "weapon_level")
            shorthand = checked(_OneWeapon, {"weapon_level": data.pop("weapon_level")})
            data["weapons"] = [Weapon(level=shorthand.weapon_level)]
        if data.get("stats") is not None:
            data = checked(_WithStats, {"stats": data["stats"]}).stats.derived | data
        return data

    @model_validator(mode="after")
    def _costs_fit(self) -> Self:
        if self.health_left < 1:
            raise Refusal(f"Health lost must be less than {self.health}.", "health_lost")
        if self.energy_left < 0:
            raise Refusal(f"Energy spent can be at most {self.energy}.", "energy_spent")
        if self.rerolls_left < 0:
            raise Refusal(f"Re-rolls spent can be at most {self.rerolls}.", "rerolls_spent")
        return self
