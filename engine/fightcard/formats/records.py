"""One character, edition or fight as a versioned JSON record, in storage and in backups alike."""

import json
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from hashlib import sha256
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, BeforeValidator
from pydantic import Json as FromJson

from fightcard.core import registry
from fightcard.core.editions import Edition
from fightcard.core.models import MAX_NAME, Model, Sheet, checked
from fightcard.fight.events import Event
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header, Id
from fightcard.formats.event_rows import EventRow, row_of
from fightcard.formats.files import system_named
from fightcard.formats.json_text import ChangingModel, GrowingList, compact
from fightcard.formats.private_checks import check_private
from fightcard.formats.versions import Json, stamp, upgraded, version
from fightcard.table.by_post import PostTable
from fightcard.table.private import Private
from fightcard.table.sending import whose_move
from fightcard.table.table import Table


def id_from(content: str) -> str:
    """An id that is the same each time, so that a second import finds the first."""
    return sha256(content.encode()).hexdigest()[:16]


def name_in(record: object) -> str:
    """What to call a record that has not been checked. It may be blank."""
    match record:
        case (
            {"sheet": {"name": str(name)}}
            | {"edition": {"name": str(name)}}
            | {"summary": {"names": [str(name), *_]}}
        ):
            return name[:MAX_NAME]
    return ""


def _in_utc(time: datetime) -> datetime:
    try:
        return time.astimezone(UTC)
    except OverflowError:
        raise ValueError("is not a date that can be kept") from None


_Time = Annotated[AwareDatetime, AfterValidator(_in_utc)]


class _CharacterFields(Model):
    id: Id
    updated: _Time
    system: str
    sheet: Json
    edition: Json | None = None


@dataclass(frozen=True, slots=True)
class CharacterRecord:
    id: str
    system: str
    sheet: Sheet
    updated: datetime
    edition: Edition | None = None
    """A copy of the changed rules that it was built for. Nothing under the author's."""

    @classmethod
    def read(cls, data: object) -> "CharacterRecord":
        fields = checked(_CharacterFields, upgraded("character", data))
        system = system_named(fields.system)
        edition = checked(system.edition, fields.edition) if fields.edition else None
        sheet = checked(system.sheet, fields.sheet)
        return cls(fields.id, system.id, sheet, fields.updated, if_changed(edition))

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def content(self) -> Json:
        """All but when it was saved, and under which id."""
        body = {"system": self.system, "sheet": self.sheet.model_dump(mode="json")}
        return body | ({"edition": self.edition.written()} if self.edition else {})

    def text(self) -> str:
        return compact(stamp("character", self.id, self.updated) | self.content)


def if_changed(edition: Edition | None) -> Edition | None:
    return None if edition is None or edition.is_authors else edition


class _EditionFields(Model):
    id: Id
    updated: _Time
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


@dataclass(frozen=True, slots=True)
class FightSummary:
    """What a list of fights shows. Reading it takes no rules and no replay."""

    id: str
    updated: datetime
    fight_id: str
    """Copies of one fight that went different ways share this, and differ in `id`."""
    system: str
    names: tuple[str, ...]
    status: str
    round: int
    finished: bool

    @classmethod
    def of(cls, record_id: str, table: Table, updated: datetime) -> "FightSummary":
        fight = table.fight
        return cls(
            record_id,
            updated,
            fight.header.id,
            fight.header.system,
            tuple(fight.names),
            whose_move(table),
            fight.now.round,
            fight.ending is not None,
        )

    @classmethod
    def skim(cls, record_id: str, first_line: str) -> "FightSummary | None":
        """Read a record's first line alone; nothing unless it is as `FightWriter` writes it.

        Start-up does this for every fight, so it is checked by hand: a schema is slow to build.
        """
        try:
            head = json.loads(first_line.removesuffix(",") + "}")
            updated, summary = datetime.fromisoformat(head["updated"]), head["summary"]
            found = cls(record_id, updated, **summary | {"names": tuple(summary["names"])})
            sound = (
                head["version"] in range(1, version("fight") + 1)
                and updated.tzinfo is not None
                and found.system in registry.listings()
                and len(found.names) > 1
                and all(type(word) is str for word in (*found.names, found.status, found.fight_id))
                and type(found.round) is int
            )
        except (ValueError, TypeError, KeyError, RecursionError):
            return None
        return found if sound else None


class _FightFields(Model):
    id: Id
    updated: _Time
    summary: Json | None = None
    header: Header
    log: tuple[EventRow, ...]
    # Checked as JSON, in which seat numbers are text when they are keys.
    private: Annotated[Private | None, FromJson, BeforeValidator(compact)] = None


@dataclass(frozen=True, slots=True)
class FightRecord:
    id: str
    table: PostTable
    updated: datetime
    has_private: bool
    """False for a fight that was exported by itself, and so may come from an opponent."""

    @classmethod
    def read(cls, data: object) -> "FightRecord":
        """Replay the log, checking every event against the rules."""
        fields = checked(_FightFields, upgraded("fight", data))
        table = PostTable(Fight(fields.header, fields.log), fields.private)
        check_private(table)
        return cls(fields.id, table, fields.updated, fields.private is not None)

    def text(self) -> str:
        return FightWriter(self.table.fight.header).text(self.id, self.table, self.updated)


class FightWriter:
    """Writes one fight again and again, encoding only what is new each time."""

    def __init__(self, header: Header) -> None:
        self._header = compact(header.model_dump(mode="json"))
        self._log = GrowingList[Event](lambda event: compact(row_of(event)))
        self._private = ChangingModel(Private())

    def text(self, record_id: str, table: Table, updated: datetime) -> str:
        summary = asdict(FightSummary.of(record_id, table, updated))
        del summary["id"], summary["updated"]
        head = compact(stamp("fight", record_id, updated) | {"summary": summary})
        log, private = self._log.text(table.fight.events), self._private.text(table.private)
        return f'{head[:-1]},\n"header":{self._header},"log":[{log}],"private":{private}}}'
