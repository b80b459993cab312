"""A fight's header: all that is frozen when it starts."""

import os
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import (
    Field,
    SerializeAsAny,
    SerializerFunctionWrapHandler,
    ValidationInfo,
    field_validator,
    model_serializer,
)

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.manifest import System
from fightcard.core.models import Model, Rulings, Sheet, checked
from fightcard.core.protocol import AnyRuleset
from fightcard.errors import Refusal
from fightcard.fight.namesakes import numbered

Id = Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]


def new_id() -> str:
    return os.urandom(8).hex()


class Header(Model):
    version: Literal[1] = 1
    id: Id
    system: str
    revision: int = Field(ge=1)
    edition: SerializeAsAny[Edition] = Field(
        default_factory=Edition, validate_default=True, exclude=True
    )
    fighters: tuple[SerializeAsAny[Sheet], ...]
    rulings: SerializeAsAny[Rulings]

    @classmethod
    def new(
        cls,
        system_id: str,
        fighters: Sequence[Sheet | Mapping[str, object]],
        rulings: Rulings | Mapping[str, object] | None = None,
        edition: Edition | Mapping[str, object] | None = None,
    ) -> "Header":
        """The header of a fresh fight. Fighters who share a name are numbered."""
        system = registry.system(system_id)
        data = {
            "id": new_id(),
            "system": system.id,
            "revision": system.revision,
            "edition": {} if edition is None else edition,
            "fighters": numbered(_sheets(system, fighters)),
            "rulings": {} if rulings is None else rulings,
        }
        return checked(cls, data)

    def varied(
        self,
        fighters: Sequence[Sheet | Mapping[str, object]] | None = None,
        rulings: Rulings | Mapping[str, object] | None = None,
    ) -> "Header":
        """A fresh fight with other sheets or switches, under this one's revision and edition."""
        fresh = Header.new(
            self.system,
            fighters or self.fighters,
            self.rulings if rulings is None else rulings,
            self.edition,
        )
        return fresh.model_copy(update={"revision": self.revision})

    def rules(self) -> AnyRuleset:
        ruleset = registry.system(self.system).rules
        return ruleset(self.fighters, self.rulings, self.revision, self.edition)

    @model_serializer(mode="wrap")
    def _edition_as_written(self, dump: SerializerFunctionWrapHandler) -> dict[str, object]:
        fields: dict[str, object] = dump(self)
        return fields if self.edition.is_authors else fields | {"edition": self.edition.written()}

    @field_validator("system")
    @classmethod
    def _known_system(cls, system_id: str) -> str:
        if system_id not in registry.listings():
            raise Refusal(f"This version of Fightcard has no system called “{system_id[:40]}”.")
        return system_id

    @field_validator("revision")
    @classmethod
    def _known_revision(cls, revision: int, info: ValidationInfo) -> int:
        if revision > _system_of(info).revision:
            raise Refusal("This fight uses newer rules. Update Fightcard to open it.")
        return revision

    @field_validator("edition", mode="before")
    @classmethod
    def _system_edition(cls, edition: object, info: ValidationInfo) -> Edition:
        # The bare base class stands for the author's rules.
        return checked(_system_of(info).edition, {} if edition == Edition() else edition)

    @field_validator("fighters", mode="before")
    @classmethod
    def _system_sheets(cls, fighters: object, info: ValidationInfo) -> tuple[Sheet, ...]:
        sheets = _sheets(_system_of(info), fighters)
        if len({sheet.name.casefold() for sheet in sheets}) < len(sheets):
            raise Refusal("Two fighters have the same name.")
        if "edition" not in info.data:
            return sheets
        return tuple(_fitted(info.data["edition"], sheet, n) for n, sheet in enumerate(sheets, 1))

    @field_validator("rulings", mode="before")
    @classmethod
    def _system_rulings(cls, rulings: object, info: ValidationInfo) -> Rulings:
        return checked(_system_of(info).rulings, rulings)


def _system_of(info: ValidationInfo) -> System:
    if "system" not in info.data:
        raise Refusal("The system is missing.")
    return registry.system(info.data["system"])


def _sheets(system: System, fighters: object) -> tuple[Sheet, ...]:
    if not isinstance(fighters, list | tuple):
        raise Refusal("The fighters must be a list of character sheets.")
    if len(fighters) not in system.fighters:
        fewest, most = system.fighters[0], system.fighters[-1]
        allowed = f"{fewest} to {most}" if most > fewest else f"exactly {most}"
        title = registry.listing(system.id).title
        raise Refusal(f"{title} takes {allowed} fighters, not {len(fighters)}.")
    sheets = []
    for place, fighter in enumerate(fighters, 1):
        try:
            sheets.append(checked(system.sheet, fighter))
        except Refusal as refusal:
            raise Refusal(f"Fighter {place}: {refusal}", refusal.field) from None
    return tuple(sheets)


def _fitted(edition: Edition, sheet: Sheet, place: int) -> Sheet:
    if misfits := edition.misfits(sheet):
        raise Refusal(f"Fighter {place}: {misfits[0]}", misfits[0].field)
    return edition.fitted(sheet)
