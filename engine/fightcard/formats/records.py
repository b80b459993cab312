"""One character or one fight as a versioned JSON record, in storage and in backups alike."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, BeforeValidator
from pydantic import Json as FromJson

from fightcard.core import registry
from fightcard.core.choices import allows
from fightcard.core.models import Model, Sheet, checked
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header, Id
from fightcard.fight.moment import Moment
from fightcard.formats.event_rows import EventRow, row_of
from fightcard.table.by_post import PostTable
from fightcard.table.private import Private
from fightcard.table.table import Table
from fightcard.text.transcript import status

Kind = Literal["character", "fight", "backup"]
Json = dict[str, Any]

MIGRATIONS: dict[Kind, tuple[Callable[[Json], Json], ...]] = {
    "character": (),
    "fight": (),
    "backup": (),
}
"""To change a format, append a step: step n turns version n into version n + 1."""


def version(kind: Kind) -> int:
    return len(MIGRATIONS[kind]) + 1


def upgraded(kind: Kind, data: object) -> Json:
    """The fields of a record of any known version, as today's version has them."""
    if not isinstance(data, dict) or data.get("fightcard") != kind:
        raise Refusal(f"This is not a Fightcard {kind}.")
    found = data.get("version")
    if type(found) is not int or found < 1:
        raise Refusal(f"This {kind}’s version must be a whole number from 1 up.")
    if found > version(kind):
        raise Refusal(f"This {kind} comes from a newer Fightcard. Update the app to open it.")
    fields = {key: value for key, value in data.items() if key not in ("fightcard", "version")}
    for step in MIGRATIONS[kind][found - 1 :]:
        fields = step(fields)
    return fields


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _stamp(kind: Kind, record_id: str, updated: datetime) -> Json:
    when = updated.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return {"fightcard": kind, "version": version(kind), "id": record_id, "updated": when}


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


@dataclass(frozen=True, slots=True)
class CharacterRecord:
    id: str
    system: str
    sheet: Sheet
    updated: datetime

    @classmethod
    def read(cls, data: object) -> "CharacterRecord":
        fields = checked(_CharacterFields, upgraded("character", data))
        sheet = checked(registry.system(fields.system).sheet, fields.sheet)
        return cls(fields.id, fields.system, sheet, fields.updated)

    def text(self) -> str:
        body = {"system": self.system, "sheet": self.sheet.model_dump(mode="json")}
        return compact(_stamp("character", self.id, self.updated) | body)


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
            status(fight.now, fight.names, table.movers),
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
                head["version"] == version("fight")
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
        _check_private(table)
        return cls(fields.id, table, fields.updated, fields.private is not None)

    def text(self) -> str:
        return FightWriter(self.table.fight.header).text(self.id, self.table, self.updated)


def _check_private(table: Table) -> None:
    fight, private = table.fight, table.private
    seats = [*(private.plays or ()), *private.bots, *private.characters]
    seats += [pick.seat for pick in (*private.held, *private.secrets.values())]
    if any(seat >= len(fight.names) for seat in seats):
        raise Refusal("The private part names a fighter who is not in this fight.")
    # A held pick that is not on offer would block the round, so it is asked for again.
    options = {offer.seat: offer.options for offer in fight.now.unanswered}
    private.held = [it for it in private.held if allows(options.get(it.seat, ()), it.choice)]


class FightWriter:
    """Writes one fight again and again, encoding only the events that are new each time."""

    def __init__(self, header: Header) -> None:
        self._header = compact(header.model_dump(mode="json"))
        self._moments: list[Moment] = []
        self._rows: list[str] = []

    def text(self, record_id: str, table: Table, updated: datetime) -> str:
        self._catch_up(table.fight)
        summary = asdict(FightSummary.of(record_id, table, updated))
        del summary["id"], summary["updated"]
        head = compact(_stamp("fight", record_id, updated) | {"summary": summary})
        log, private = ",".join(self._rows), compact(_private_json(table.private))
        return f'{head[:-1]},\n"header":{self._header},"log":[{log}],"private":{private}}}'

    def _catch_up(self, fight: Fight) -> None:
        # A moment is made anew whenever its event is recorded, so it vouches for all before it.
        kept = min(len(self._rows), len(fight.events))
        while kept and self._moments[kept - 1] is not fight.moments[kept]:
            kept -= 1
        self._moments[kept:] = fight.moments[kept + 1 :]
        self._rows[kept:] = [compact(row_of(event)) for event in fight.events[kept:]]


def _private_json(private: Private) -> Json:
    # Not `exclude_defaults`, which would also drop the `kind` of each undone event.
    blank = Private()
    used = {name for name, value in private if value != getattr(blank, name)}
    return private.model_dump(mode="json", include=used)
