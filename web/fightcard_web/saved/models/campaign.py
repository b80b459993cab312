"""A campaign as it is stored. A character or a fight that it refers to may have been deleted."""

from collections.abc import Sequence
from typing import ClassVar, Self, get_args

from pydantic import Field, ValidationInfo, field_validator, model_validator

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.editions.versions import moved
from fightcard.core.manifest import MAX_FIGHTERS
from fightcard.core.models import Model, Name, Prose, Rulings, checked
from fightcard.errors import Refusal
from fightcard.fight.header import Id, new_id
from fightcard.fight.namesakes import is_copy
from fightcard.formats.records import Document, RecordId
from fightcard.formats.records.base import id_from
from fightcard.formats.records.versions import Json, only_additions
from fightcard.table.showing import Showing
from fightcard.table.table import Table

MAX_ENCOUNTERS = 100
MAX_FIGHTS = 300
"""Beyond this the oldest leave the campaign's list, and stay among the device's fights."""
MAX_SIDE = MAX_FIGHTERS - 1

Written = dict[str, object]


class Member(Model):
    character: RecordId
    name: Name
    """What to call them if the character is deleted."""


class Foe(Model):
    character: RecordId | None = None
    """The foe's id in the roster. An example and a one-off have none."""
    sheet: Written
    """The foe's sheet when it was chosen, which stands in for a character who is deleted."""
    copies: int = Field(1, ge=1, le=MAX_SIDE)
    showing: Showing | None = None
    """What the players see of it. Without a choice, that goes by the fight before."""
    is_one_off: bool = False
    """Whether the foe was typed in as it is. An example is adapted to the campaign's rules."""

    @property
    def name(self) -> str:
        """The foe's name when it was chosen."""
        return str(self.sheet.get("name", ""))

    def hidden_as_in(self, table: Table) -> "Foe":
        """This foe, as hidden as any of its copies is in a fight, if that is more than now."""
        ids, name = table.roster_ids, self.name
        shown = [
            table.showing(seat)
            for seat, sheet in enumerate(table.fight.header.fighters)
            if ids.get(seat) == self.character and (self.character or is_copy(sheet.name, name))
        ]
        most = max([self.showing or "numbers", *shown], key=get_args(Showing).index)
        return self if most == "numbers" else self.model_copy(update={"showing": most})


class Encounter(Model):
    key: int = Field(ge=0)
    """Its number in this copy of the campaign, for routes and for the fights that were played."""
    id: Id | None = None
    """Its identity on every device. A campaign gives one to each encounter that has none."""
    name: Name
    notes: Prose | None = None
    foes: tuple[Foe, ...] = Field((), max_length=MAX_SIDE)
    are_bots: bool = False
    champion: RecordId | None = None
    """Who fights this encounter, in a game of duels."""


class Played(Model):
    fight: RecordId
    encounter: int
    title: Name
    is_over: bool = True
    """Whether the fight was seen to end. Deleting it before that leaves its encounter to come."""


class Campaign(Document):
    kind: ClassVar = "campaign"
    migrations: ClassVar = (only_additions,)

    edition: Written = Field(default_factory=dict)
    """A copy of its edition, which outlives the original."""
    rulings: Written = Field(default_factory=dict)
    party: tuple[Member, ...] = Field((), max_length=MAX_SIDE)
    encounters: tuple[Encounter, ...] = Field((), max_length=MAX_ENCOUNTERS)
    fights: tuple[Played, ...] = Field((), max_length=MAX_FIGHTS)
    arrangement: Id | None = None
    """It changes whenever encounters are reordered, which tells that from adding one."""

    @field_validator("party")
    @classmethod
    def _each_once(cls, party: tuple[Member, ...]) -> tuple[Member, ...]:
        """Two members may turn out to be copies of one character."""
        return tuple({it.character: it for it in party}.values())

    def parts(self) -> Json:
        edition, order = self.edition or None, self.arrangement
        parts: Json = {"name": self.name, "edition": edition, "order": order}
        parts |= {f"rulings.{key}": setting for key, setting in self.rulings.items()}
        parts |= {f"party.{it.character}": True for it in self.party}
        for it in self._before_renames().encounters:
            fields = it.model_dump(mode="json", exclude={"key", "id"})
            parts[f"encounter.{it.id}"] = fields
            # Another GM may know a foe by another id.
            fields = fields | {"foes": [foe | {"character": None} for foe in fields["foes"]]}
            parts |= {f"encounter.{it.id}.{name}": value for name, value in fields.items()}
        return parts

    def _before_renames(self) -> Self:
        """A foe whose sheet has only followed its edition's renames has not been changed."""
        if "lineage" not in self.edition:
            return self
        return self.under(registry.system(self.system).edition.authors())

    def played_edition(self) -> Edition:
        return checked(registry.system(self.system).edition, self.edition)

    def under(self, edition: Edition) -> Self:
        """A copy with other rules, whose renames its foes' sheets follow."""
        old, model = self.played_edition(), registry.system(self.system).sheet

        def followed(foe: Foe) -> Foe:
            sheet = moved(checked(model, foe.sheet), old, edition).sheet
            return foe.model_copy(update={"sheet": sheet.model_dump(mode="json")})

        encounters = tuple(
            it.model_copy(update={"foes": tuple(map(followed, it.foes))}) for it in self.encounters
        )
        return self.model_copy(update={"edition": edition.written(), "encounters": encounters})

    def played_rulings(self) -> Rulings:
        return checked(registry.system(self.system).rulings, self.rulings)

    @property
    def free_key(self) -> int:
        """A key for a new encounter. A deleted one's is not free while a fight has it."""
        keys = [*(it.key for it in self.encounters), *(it.encounter for it in self.fights)]
        return max(keys, default=-1) + 1

    def encounter(self, key: int | str) -> Encounter:
        found = next((it for it in self.encounters if str(it.key) == str(key)), None)
        if found is None:
            raise Refusal("That encounter is not in this campaign. It may have been deleted.")
        return found

    def with_encounter(self, encounter: Encounter, place: int | None = None) -> Self:
        """A copy with an encounter added under a free key: last, unless it is given a place.

        It keeps its id, unless another encounter has that.
        """
        if len(self.encounters) >= MAX_ENCOUNTERS:
            raise Refusal(f"A campaign can have at most {MAX_ENCOUNTERS} encounters.")
        encounters = list(self.encounters)
        is_free = encounter.id not in (None, *(it.id for it in encounters))
        id = encounter.id if is_free else new_id()
        added = encounter.model_copy(update={"key": self.free_key, "id": id})
        encounters.insert(len(encounters) if place is None else place, added)
        return self.model_copy(update={"encounters": tuple(encounters)})

    def reordered(self, encounters: Sequence[Encounter]) -> Self:
        return self.model_copy(update={"encounters": tuple(encounters), "arrangement": new_id()})

    def encounter_of(self, fight_id: str) -> Encounter | None:
        keys = [it.encounter for it in self.fights if it.fight == fight_id]
        return next((it for it in self.encounters if it.key in keys), None)

    def following(self, fight_id: str, table: Table) -> Self:
        """A copy with what must outlive one of its fights: whether it ended, and whom it hid."""
        fought, over = self.encounter_of(fight_id), {"is_over": table.fight.ending is not None}
        hidden = {"foes": tuple(it.hidden_as_in(table) for it in fought.foes)} if fought else {}
        fights = (it.model_copy(update=over) if it.fight == fight_id else it for it in self.fights)
        encounters = (
            it.model_copy(update=hidden) if it is fought else it for it in self.encounters
        )
        return self.model_copy(update={"fights": tuple(fights), "encounters": tuple(encounters)})

    @field_validator("encounters")
    @classmethod
    def _each_with_an_id(
        cls, encounters: tuple[Encounter, ...], info: ValidationInfo
    ) -> tuple[Encounter, ...]:
        """One from before there were ids gets the same on every device."""
        named: dict[str, Encounter] = {}
        for place, it in enumerate(encounters):
            id = it.id or id_from(f"{info.data.get('name')} {it.key} {it.name}")
            id = id_from(f"{id} {place}") if id in named else id
            named[id] = it if id == it.id else it.model_copy(update={"id": id})
        return tuple(named.values())

    @model_validator(mode="after")
    def _fits_its_system(self) -> Self:
        self.played_edition()
        self.played_rulings()
        for foe in (foe for encounter in self.encounters for foe in encounter.foes):
            checked(registry.system(self.system).sheet, foe.sheet)
        return self
