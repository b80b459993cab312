"""What every record has, whatever its kind."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from hashlib import sha256
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, AwareDatetime

from fightcard.core.models import MAX_NAME, Model
from fightcard.fight.header import Id
from fightcard.formats.json_text import compact
from fightcard.formats.records.ancestry import Age, Ancestry, age, digest, with_state
from fightcard.formats.records.versions import Format, Json, stamp


def _in_utc(time: datetime) -> datetime:
    try:
        return time.astimezone(UTC)
    except OverflowError:
        raise ValueError("is not a date that can be kept") from None


Time = Annotated[AwareDatetime, AfterValidator(_in_utc)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Record(ABC):
    format: ClassVar[Format]

    id: str
    updated: datetime
    system: str

    @property
    def kind(self) -> str:
        return self.format

    @property
    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def fields(self) -> Json:
        """The record's own fields, as JSON data."""

    def data(self) -> Json:
        return stamp(self.format, self.id, self.updated) | self.fields()

    def text(self) -> str:
        """The record as it is stored."""
        return compact(self.data())

    def referring_to(self, ids: Mapping[str, str]) -> Self:
        """A copy that refers to other records by the ids that an import has given them."""
        return self


class EditableFields(Model):
    id: Id
    updated: Time
    ancestry: Ancestry = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Editable(Record):
    """A record that is changed by saving another content in its place. A fight only grows."""

    ancestry: Ancestry = ()
    """The marks of its states, as they were stored.

    It is empty in a record of an older version: see `marks`.
    """

    @property
    @abstractmethod
    def content(self) -> Json:
        """What makes two copies the same, under whatever id."""

    @property
    def digest(self) -> str:
        return digest(json.dumps(self.content, sort_keys=True))

    @property
    def alias(self) -> str:
        """What it shares with a copy that is stored under another id, having come by link."""
        return self.digest

    @property
    def marks(self) -> Ancestry:
        """The ancestry up to the present content, which may have been edited in a file."""
        return with_state(self.ancestry, self.digest, self.updated)

    def data(self) -> Json:
        return Record.data(self) | ({"ancestry": self.ancestry} if self.ancestry else {})

    def succeeding(self, earlier: Self | None) -> Self:
        """This record as the next state of the one that it is saved over."""
        marks = earlier.marks if earlier else ()
        return replace(self, ancestry=with_state(marks, self.digest, self.updated))

    def age_beside(self, stored: Self) -> Age:
        return Age.SAME if self.content == stored.content else age(self.marks, stored.marks)

    def merged_into(self, stored: Self) -> Self | None:
        """What the stored record becomes when this copy arrives. Nothing if both must be kept."""
        match self.age_beside(stored):
            case Age.SAME | Age.OLDER:
                return stored
            case Age.NEWER:
                return replace(self, id=stored.id)
        return None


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
