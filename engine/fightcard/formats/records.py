"""One character or edition as a versioned JSON record, in storage and in backups alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import sha256
from typing import Annotated, Literal

from pydantic import AfterValidator, AwareDatetime, Field

from fightcard.core.editions import Edition
from fightcard.core.models import MAX_NAME, Model, Name, Prose, Sheet, checked
from fightcard.fight.header import Id
from fightcard.formats.files import system_named
from fightcard.formats.json_text import compact
from fightcard.formats.versions import Json, stamp, upgraded


def id_from(content: str) -> str:
    """An id that is the same each time, so that a second import finds the first."""
    return sha256(content.encode()).hexdigest()[:16]


def name_in(record: object) -> str:
    """What to call a record that has not been checked. It may be blank."""
    match record:
        case (
            {"sheet": {"name": str(name)}}
            | {"edition": {"name": str(name)}}
            | {"content": {"name": str(name)}}
            | {"summary": {"names": [str(name), *_]}}
        ):
            return name[:MAX_NAME]
    return ""


def _in_utc(time: datetime) -> datetime:
    try:
        return time.astimezone(UTC)
    except OverflowError:
        raise ValueError("is not a date that can be kept") from None


Time = Annotated[AwareDatetime, AfterValidator(_in_utc)]
Result = Literal["won", "lost"]
_Key = Annotated[str, Field(pattern=r"^[a-z0-9-]{0,24}$")]


class Details(Model):
    """What the roster knows of a character beyond its sheet. No link or fight holds it."""

    colour: _Key = ""
    emblem: str = Field("", max_length=24)
    player: Name | None = None
    notes: Prose | None = None

    def joined(self, other: "Details") -> "Details | None":
        """All that either says, unless they disagree."""
        ours, theirs = (it.model_dump(exclude_defaults=True) for it in (self, other))
        return Details(**ours | theirs) if ours | theirs == theirs | ours else None


NO_DETAILS = Details.model_construct()


class _CharacterFields(Model):
    id: Id
    updated: Time
    system: str
    sheet: Json
    edition: Json | None = None
    details: Details = NO_DETAILS
    carried: dict[Id, dict[str, int]] = Field(default_factory=dict)
    results: dict[Id, Result] = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class CharacterRecord:
    id: str
    system: str
    sheet: Sheet
    updated: datetime
    edition: Edition | None = None
    """A copy of the changed rules that it was built for. Nothing under the author's."""
    details: Details = NO_DETAILS
    carried: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """What each fight has cost the sheet, by its header's id, so that it is charged only once."""
    results: Mapping[str, Result] = field(default_factory=dict)
    """How each deleted fight ended for them, by its header's id."""

    @classmethod
    def read(cls, data: object) -> "CharacterRecord":
        fields = checked(_CharacterFields, upgraded("character", data))
        system = system_named(fields.system)
        edition = checked(system.edition, fields.edition) if fields.edition else None
        sheet = checked(system.sheet, fields.sheet)
        rest = if_changed(edition), fields.details, fields.carried, fields.results
        return cls(fields.id, system.id, sheet, fields.updated, *rest)

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def content(self) -> Json:
        """What makes it the same character, under whatever id."""
        body = {"system": self.system, "sheet": self.sheet.model_dump(mode="json")}
        return body | ({"edition": self.edition.written()} if self.edition else {})

    def text(self) -> str:
        details = {key: value for key, value in self.details if value}
        extras = {"details": details, "carried": self.carried, "results": self.results}
        body = self.content | {key: value for key, value in extras.items() if value}
        return compact(stamp("character", self.id, self.updated) | body)


def if_changed(edition: Edition | None) -> Edition | None:
    return None if edition is None or edition.is_authors else edition


class _EditionFields(Model):
    id: Id
    updated: Time
    system: str
    edition: Json


@dataclass(frozen=True, slots=True)
class EditionRecord:
    id: str
    system: str
    edition: Edition
    updated: datetime

    @classmethod
    def read(cls, data: object) -> "EditionRecord":
        fields = checked(_EditionFields, upgraded("edition", data))
        system = system_named(fields.system)
        return cls(fields.id, system.id, checked(system.edition, fields.edition), fields.updated)

    @property
    def name(self) -> str:
        return self.edition.name

    @property
    def content(self) -> Json:
        """All but when it was saved, and under which id."""
        return {"system": self.system, "edition": self.edition.written()}

    def text(self) -> str:
        return compact(stamp("edition", self.id, self.updated) | self.content)
