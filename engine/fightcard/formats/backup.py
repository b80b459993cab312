"""The backup file: records as people can read them, and any that could not be read, untouched."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from fightcard.core.models import MAX_NAME, Model, checked
from fightcard.core.work import Work, finish
from fightcard.errors import Refusal
from fightcard.formats.files import read_json
from fightcard.formats.records import (
    CharacterRecord,
    FightRecord,
    Json,
    Kind,
    compact,
    upgraded,
    version,
)

MAX_RECORDS = 10_000
MAX_TOTAL_EVENTS = 300_000
_LINE_WIDTH = 100


class RawRecord(Model):
    """A stored text that could not be read. A later version, or a person, may do better."""

    # The pattern keeps a file from writing anywhere else in storage.
    key: Annotated[str, Field(pattern=r"^fightcard:(character|fight):", max_length=200)]
    text: str


class _BackupFields(Model):
    characters: list[object] = Field(default_factory=list, max_length=MAX_RECORDS)
    fights: list[object] = Field(default_factory=list, max_length=MAX_RECORDS)
    unreadable: list[RawRecord] = Field(default_factory=list, max_length=MAX_RECORDS)


@dataclass(frozen=True, slots=True)
class Fault:
    """One of the file's characters or fights that does not pass its checks."""

    kind: Kind
    text: str
    message: str


@dataclass(slots=True)
class Backup:
    characters: list[CharacterRecord] = field(default_factory=list)
    fights: list[FightRecord] = field(default_factory=list)
    unreadable: list[RawRecord] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)


def read_backup(data: bytes) -> Backup:
    """Read a backup or one bare record. One faulty record refuses the file."""
    backup = finish(salvage(data))
    if backup.faults:
        raise Refusal(backup.faults[0].message)
    return backup


def salvage(data: bytes) -> Work[Backup]:
    """Check every sheet and replay every fight. Faulty records are listed beside the good ones."""
    fields = _fields(read_json(data))
    logs = (fight.get("log") for fight in fields.fights if isinstance(fight, dict))
    if sum(len(log) for log in logs if isinstance(log, list)) > MAX_TOTAL_EVENTS:
        raise Refusal(f"A backup can hold at most {MAX_TOTAL_EVENTS:,} events in all.")
    backup = Backup(unreadable=fields.unreadable)
    for place, record in enumerate(fields.characters, 1):
        with _noting_fault(backup, "character", place, record):
            backup.characters.append(CharacterRecord.read(record))
    for place, record in enumerate(fields.fights, 1):
        with _noting_fault(backup, "fight", place, record):
            backup.fights.append(FightRecord.read(record))
        yield place / len(fields.fights)
    if not (backup.characters or backup.fights):
        if backup.faults:
            raise Refusal(backup.faults[0].message)
        if not backup.unreadable:
            raise Refusal("This backup holds no characters and no fights.")
    return backup


def backup_text(
    characters: Sequence[Json] = (), fights: Sequence[Json] = (), unreadable: Sequence[Json] = ()
) -> str:
    lists = {"characters": characters, "fights": fights, "unreadable": unreadable}
    file = {"fightcard": "backup", "version": version("backup")}
    return _laid_out(file | {name: list(records) for name, records in lists.items()}) + "\n"


def _fields(data: object) -> _BackupFields:
    match data:
        case {"fightcard": "character"}:
            return _BackupFields(characters=[data])
        case {"fightcard": "fight"}:
            return _BackupFields(fights=[data])
        case {"fightcard": "backup"}:
            return checked(_BackupFields, upgraded("backup", data))
        case {"system": _, "fighters": _}:
            raise Refusal("This is a match-up file for the command line, not a backup.")
    raise Refusal("This is not a Fightcard backup: it is JSON, but holds none of our records.")


@contextmanager
def _noting_fault(backup: Backup, kind: Kind, place: int, record: object) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        message = f"{kind.capitalize()} {place}{_label(record)}: {refusal}"
        backup.faults.append(Fault(kind, compact(record), message))


def _label(data: object) -> str:
    match data:
        case {"sheet": {"name": str(name)}} | {"summary": {"names": [str(name), *_]}} if name:
            return f" ({name[:MAX_NAME]})"
    return ""


def _laid_out(value: object, indent: str = "") -> str:
    """JSON with whatever is short on one line, so that a log reads an event a line."""
    line = json.dumps(value, ensure_ascii=False)
    if len(indent) + len(line) <= _LINE_WIDTH or not isinstance(value, dict | list):
        return line
    inner = indent + "  "
    if isinstance(value, dict):
        parts = [f"{compact(key)}: {_laid_out(item, inner)}" for key, item in value.items()]
    else:
        parts = [_laid_out(item, inner) for item in value]
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(parts) + f"\n{indent}{line[-1]}"
