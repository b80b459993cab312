"""The backup file: records as people can read them, and any that could not be read, untouched."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import Field

from fightcard.core.facts import isolated
from fightcard.core.models import Model, checked
from fightcard.core.typed.lenient import respelled, with_plain_keys
from fightcard.core.work import Work, finish
from fightcard.errors import Refusal
from fightcard.formats.edition_files import written_edition
from fightcard.formats.files import read_json
from fightcard.formats.json_text import compact, readable
from fightcard.formats.records import CharacterRecord, EditionRecord, FightRecord
from fightcard.formats.records.base import Record, Time, id_from, name_in
from fightcard.formats.records.versions import (
    FORMATS,
    Format,
    Json,
    stamp,
    time_text,
    upgraded,
    version,
)

MAX_RECORDS = 10_000
MAX_TOTAL_EVENTS = 300_000
_MODELS = (CharacterRecord, EditionRecord, FightRecord)


class RawRecord(Model):
    """A stored text that could not be read. A later version, or a person, may do better."""

    # The pattern keeps a file from writing anywhere else in storage.
    key: Annotated[str, Field(pattern=rf"^fightcard:({'|'.join(FORMATS)}):", max_length=200)]
    text: str


class SavedDraft(Model):
    """What was typed on a screen and not yet saved or sent."""

    route: Annotated[str, Field(pattern=r"^#/", max_length=200)]
    draft: Json


class _BackupFields(Model):
    made: Time | None = None
    characters: list[object] = Field(default_factory=list, max_length=MAX_RECORDS)
    editions: list[object] = Field(default_factory=list, max_length=MAX_RECORDS)
    fights: list[object] = Field(default_factory=list, max_length=MAX_RECORDS)
    documents: list[object] = Field(default_factory=list, max_length=MAX_RECORDS)
    drafts: list[SavedDraft] = Field(default_factory=list, max_length=MAX_RECORDS)
    unreadable: list[RawRecord] = Field(default_factory=list, max_length=MAX_RECORDS)


@dataclass(frozen=True, slots=True)
class Fault:
    """One of the file's records that does not pass its checks."""

    format: Format
    text: str
    message: str


@dataclass(slots=True)
class Backup:
    made: datetime | None = None
    """When it was exported, if it holds all that a device had."""
    records: list[Record] = field(default_factory=list)
    """The file's records, each after those that it may refer to."""
    drafts: list[SavedDraft] = field(default_factory=list)
    unreadable: list[RawRecord] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    @property
    def characters(self) -> list[CharacterRecord]:
        return [it for it in self.records if isinstance(it, CharacterRecord)]

    @property
    def lone_record(self) -> Record | None:
        """The record of a file that was exported from its page."""
        has_more = self.made or self.records[1:] or self.drafts or self.unreadable or self.faults
        return None if has_more else next(iter(self.records), None)

    @property
    def fights(self) -> list[FightRecord]:
        return [it for it in self.records if isinstance(it, FightRecord)]


RecordReader = Callable[[Format, object], Record | None]
"""Checks one record of a file. It gives nothing for one that is to be passed over."""


def _without_documents(format: Format, data: object) -> Record | None:
    """The models of documents are the app's."""
    model = next((it for it in _MODELS if it.format == format), None)
    return model.read(data) if model else None


def read_backup(data: bytes, read: RecordReader = _without_documents) -> Backup:
    """Read a backup, one bare record or an edition. One faulty record refuses the file."""
    backup = finish(salvage(data, read))
    if backup.faults:
        raise Refusal(backup.faults[0].message)
    return backup


def salvage(data: bytes | str, read: RecordReader) -> Work[Backup]:
    """Check every record. The faulty ones are listed beside the good ones."""
    fields = _fields(read_json(data))
    yield 0.0
    logs = (with_plain_keys(it).get("log") for it in fields.fights if isinstance(it, dict))
    if sum(len(log) for log in logs if isinstance(log, list)) > MAX_TOTAL_EVENTS:
        raise Refusal(f"A backup can hold at most {MAX_TOTAL_EVENTS:,} events in all.")
    backup = Backup(fields.made, drafts=fields.drafts, unreadable=fields.unreadable)
    listed = [
        (format, place, written)
        for format in FORMATS
        for place, written in enumerate(getattr(fields, f"{format}s"), 1)
    ]
    if not (listed or backup.drafts or backup.unreadable):
        raise Refusal("This backup holds no characters, editions or fights.")
    for done, (format, place, written) in enumerate(listed, 1):
        with _noting_fault(backup, format, place, written):
            if record := read(format, _with_plain_stamp(written)):
                backup.records.append(record)
        yield done / len(listed)
    if backup.faults and not backup.records:
        raise Refusal(backup.faults[0].message)
    return backup


def backup_text(made: datetime | None = None, /, **lists: Sequence[Json]) -> str:
    """A file of these lists, such as `characters=[...]`. The others are left empty."""
    file = {"fightcard": "backup", "version": version("backup")}
    names = [*(f"{format}s" for format in FORMATS), "drafts", "unreadable"]
    date = {"made": time_text(made)} if made else {}
    return readable(file | date | {name: list(lists.get(name, ())) for name in names})


def _fields(data: object) -> _BackupFields:
    match data := _with_plain_stamp(data):
        case {"fightcard": format} if format in FORMATS:
            return checked(_BackupFields, {f"{format}s": [data]})
        case {"fightcard": "backup"}:
            return checked(_BackupFields, upgraded("backup", data))
        case dict() if "fightcard" not in data and (found := written_edition(data)):
            record = stamp("edition", id_from(compact(found)), datetime.now(UTC))
            return _BackupFields(editions=[record | {"system": found[0], "edition": found[1]}])
        case {"system": _, "fighters": _}:
            raise Refusal("This is a match-up file with no edition in it, not a backup.")
    raise Refusal("This is not a Fightcard backup: it is JSON, but holds none of our records.")


def _with_plain_stamp(data: object) -> object:
    """The data with its keys, kind and version as we write them, in case they were typed."""
    if not isinstance(data, dict):
        return data
    fields = with_plain_keys(data, ["fightcard"])
    if "fightcard" in fields:
        fields["fightcard"] = respelled(Literal[Format, "backup"], fields["fightcard"])
    if re.fullmatch(r"\s*[0-9]{1,9}\s*", str(fields.get("version"))):
        fields["version"] = int(fields["version"])
    return fields


@contextmanager
def _noting_fault(backup: Backup, format: Format, place: int, record: object) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        label = f" ({isolated(name)})" if (name := name_in(record)) else ""
        message = f"{format.capitalize()} {place}{label}: {refusal}"
        backup.faults.append(Fault(format, compact(record), message))
