"""The backup file: records as people can read them, and any that could not be read, untouched."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated

from pydantic import Field

from fightcard.core.facts import isolated
from fightcard.core.lenient import respelled, with_plain_keys
from fightcard.core.models import Model, checked
from fightcard.core.work import Work, finish
from fightcard.errors import Refusal
from fightcard.formats.documents import Document, DocumentRecord, DocumentTypes
from fightcard.formats.edition_files import written_edition
from fightcard.formats.fight_records import FightRecord
from fightcard.formats.fight_summaries import FightSummary
from fightcard.formats.files import read_json
from fightcard.formats.json_text import compact, readable
from fightcard.formats.records import CharacterRecord, EditionRecord, id_from, name_in
from fightcard.formats.versions import Json, Kind, stamp, upgraded, version

MAX_RECORDS = 10_000
MAX_TOTAL_EVENTS = 300_000


class RawRecord(Model):
    """A stored text that could not be read. A later version, or a person, may do better."""

    # The pattern keeps a file from writing anywhere else in storage.
    key: Annotated[
        str, Field(pattern=r"^fightcard:(character|edition|fight|document):", max_length=200)
    ]
    text: str


class _BackupFields(Model):
    characters: list[object] = Field(default_factory=list, max_length=MAX_RECORDS)
    editions: list[object] = Field(default_factory=list, max_length=MAX_RECORDS)
    fights: list[object] = Field(default_factory=list, max_length=MAX_RECORDS)
    documents: list[object] = Field(default_factory=list, max_length=MAX_RECORDS)
    unreadable: list[RawRecord] = Field(default_factory=list, max_length=MAX_RECORDS)


@dataclass(frozen=True, slots=True)
class Fault:
    """One of the file's records that does not pass its checks."""

    kind: Kind
    text: str
    message: str


@dataclass(frozen=True, slots=True)
class KnownFight:
    """One of the file's fights that is stored already, exactly as it is."""

    summary: FightSummary
    text: str


@dataclass(slots=True)
class Backup:
    characters: list[CharacterRecord] = field(default_factory=list)
    editions: list[EditionRecord] = field(default_factory=list)
    fights: list[FightRecord] = field(default_factory=list)
    known_fights: list[KnownFight] = field(default_factory=list)
    documents: list[DocumentRecord[Document]] = field(default_factory=list)
    unreadable: list[RawRecord] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)


def read_backup(data: bytes, types: DocumentTypes | None = None) -> Backup:
    """Read a backup, one bare record or an edition. One faulty record refuses the file."""
    backup = finish(salvage(data, types))
    if backup.faults:
        raise Refusal(backup.faults[0].message)
    return backup


def salvage(
    data: bytes,
    types: DocumentTypes | None = None,
    recognise: Callable[[object], KnownFight | None] = lambda _: None,
) -> Work[Backup]:
    """Check every sheet and replay every fight. Faulty records are listed beside the good ones.

    Without `types`, documents are passed over. A fight that is recognised is not replayed.
    """
    fields = _fields(read_json(data))
    yield 0.0
    logs = (with_plain_keys(it).get("log") for it in fields.fights if isinstance(it, dict))
    if sum(len(log) for log in logs if isinstance(log, list)) > MAX_TOTAL_EVENTS:
        raise Refusal(f"A backup can hold at most {MAX_TOTAL_EVENTS:,} events in all.")
    backup = Backup(unreadable=fields.unreadable)
    for place, record in enumerate(fields.characters, 1):
        with _noting_fault(backup, "character", place, record):
            backup.characters.append(CharacterRecord.read(_marked(record)))
        yield 0.0
    for place, record in enumerate(fields.editions, 1):
        with _noting_fault(backup, "edition", place, record):
            backup.editions.append(EditionRecord.read(_marked(record)))
    for place, record in enumerate(fields.fights, 1):
        with _noting_fault(backup, "fight", place, record):
            if known := recognise(record):
                backup.known_fights.append(known)
            else:
                backup.fights.append(FightRecord.read(_marked(record)))
        yield place / len(fields.fights)
    for place, record in enumerate(fields.documents, 1):
        with _noting_fault(backup, "document", place, record):
            if types:
                backup.documents.append(DocumentRecord.read(_marked(record), types))
    fights = backup.fights or backup.known_fights
    if not (backup.characters or backup.editions or fights or backup.documents):
        if backup.faults:
            raise Refusal(backup.faults[0].message)
        if not backup.unreadable:
            raise Refusal("This backup holds no characters, editions or fights.")
    return backup


def backup_text(
    characters: Sequence[Json] = (),
    fights: Sequence[Json] = (),
    unreadable: Sequence[Json] = (),
    editions: Sequence[Json] = (),
    documents: Sequence[Json] = (),
) -> str:
    lists = {
        "characters": characters,
        "editions": editions,
        "fights": fights,
        "documents": documents,
        "unreadable": unreadable,
    }
    file = {"fightcard": "backup", "version": version("backup")}
    return readable(file | {name: list(records) for name, records in lists.items()})


def _fields(data: object) -> _BackupFields:
    match data := _marked(data):
        case {"fightcard": "character" | "edition" | "fight" | "document" as kind}:
            return checked(_BackupFields, {f"{kind}s": [data]})
        case {"fightcard": "backup"}:
            return checked(_BackupFields, upgraded("backup", data))
        case dict() if "fightcard" not in data and (found := written_edition(data)):
            record = stamp("edition", id_from(compact(found)), datetime.now(UTC))
            return _BackupFields(editions=[record | {"system": found[0], "edition": found[1]}])
        case {"system": _, "fighters": _}:
            raise Refusal("This is a match-up file with no edition in it, not a backup.")
    raise Refusal("This is not a Fightcard backup: it is JSON, but holds none of our records.")


def _marked(data: object) -> object:
    """With its keys, its kind and its version as we write them, in case they were typed."""
    if not isinstance(data, dict):
        return data
    fields = with_plain_keys(data, ["fightcard"])
    if "fightcard" in fields:
        fields["fightcard"] = respelled(Kind, fields["fightcard"])
    if re.fullmatch(r"\s*[0-9]{1,9}\s*", str(fields.get("version"))):
        fields["version"] = int(fields["version"])
    return fields


@contextmanager
def _noting_fault(backup: Backup, kind: Kind, place: int, record: object) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        label = f" ({isolated(name)})" if (name := name_in(record)) else ""
        message = f"{kind.capitalize()} {place}{label}: {refusal}"
        backup.faults.append(Fault(kind, compact(record), message))
