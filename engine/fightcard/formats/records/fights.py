"""One fight as a versioned JSON record, in storage and in backups alike."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import ClassVar, Self

from fightcard.core.models import Model, Name, checked
from fightcard.fight.events import Event
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header, Id
from fightcard.formats.json_text import ChangingModels, GrowingList, compact, object_text
from fightcard.formats.records.base import Record, Time
from fightcard.formats.records.event_rows import EventRow, row_of
from fightcard.formats.records.fight_summaries import FightSummary
from fightcard.formats.records.versions import Json, stamp, time_text, upgraded
from fightcard.table.by_post import PostTable
from fightcard.table.private import Private
from fightcard.table.table import Table


class _FightFields(Model):
    id: Id
    updated: Time
    started: Time
    title: Name | None = None
    series: Id | None = None
    summary: Json | None = None
    header: Header
    log: tuple[EventRow, ...]
    private: Json | None = None
    briefing: Json | None = None
    """Only in a fight that was exported by itself, in place of the private part."""


@dataclass(frozen=True, slots=True, kw_only=True)
class FightRecord(Record):
    format: ClassVar = "fight"

    table: PostTable
    started: datetime
    title: str
    series: str
    has_private: bool
    """False for a fight that was exported by itself, and so may come from an opponent."""

    @classmethod
    def read(cls, data: object) -> "FightRecord":
        """Replay the log, checking every event against the rules."""
        it = checked(_FightFields, upgraded("fight", data))
        fight = Fight(it.header, it.log)
        if it.private is None:
            table = _as_it_arrives(fight, it.briefing or {})
        else:
            table = PostTable(fight, Private.read(it.private, fight))
        return cls(
            id=it.id,
            updated=it.updated,
            system=it.header.system,
            table=table,
            started=it.started,
            title=it.title or "",
            series=it.series or "",
            has_private=it.private is not None,
        )

    @property
    def name(self) -> str:
        return self.summary().caption

    def referring_to(self, ids: Mapping[str, str]) -> Self:
        table = self.table.copy()
        for seat, id in table.roster_ids.items():
            table.set_roster_id(seat, ids.get(id, id))
        return replace(self, table=table)

    def summary(self) -> FightSummary:
        return FightSummary.of(
            self.id, self.table, self.updated, self.started, self.title, self.series
        )

    def writer(self) -> "FightWriter":
        return FightWriter(self.table.fight.header, self.started, self.title, self.series)

    def text(self) -> str:
        return self.writer().text(self.id, self.table, self.updated)


def _as_it_arrives(fight: Fight, briefing: Json) -> PostTable:
    # Imported here, since start-up reads only stored fights, which have a private part.
    from fightcard.table.briefing import Briefing
    from fightcard.table.merging import arrived

    return arrived(fight, checked(Briefing, briefing))


class FightWriter:
    """Writes one fight again and again, encoding only what is new each time."""

    def __init__(
        self, header: Header, started: datetime, title: str = "", series: str = ""
    ) -> None:
        self.title = title
        self.series = series
        self._started = started
        self._header, self._header_text = header, compact(header.model_dump(mode="json"))
        self._log = GrowingList[Event](lambda event: compact(row_of(event)))
        self._private = ChangingModels(Private().parts)

    def text(self, record_id: str, table: Table, updated: datetime) -> str:
        if (header := table.fight.header) is not self._header:
            # Before a hosted fight begins, a player's own character may take a ready one's place.
            self._header, self._header_text = header, compact(header.model_dump(mode="json"))
        summary = FightSummary.of(record_id, table, updated, self._started, self.title, self.series)
        fields = stamp("fight", record_id, updated) | {"started": time_text(self._started)}
        labels = {key: it for key, it in (("title", self.title), ("series", self.series)) if it}
        head = fields | labels | {"summary": summary.written()}
        body = {
            "header": self._header_text,
            "log": f"[{self._log.text(table.fight.events)}]",
            "private": self._private.text(table.private.parts),
        }
        return object_text({key: compact(value) for key, value in head.items()}, body)
