"""One fight as a versioned JSON record, in storage and in backups alike."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import ClassVar, Self

from fightcard.core.models import Model, Name, checked
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header, Id
from fightcard.formats.records.base import Record, Time
from fightcard.formats.records.event_rows import EventRow
from fightcard.formats.records.fight_data import table_data
from fightcard.formats.records.fight_summaries import FightSummary
from fightcard.formats.records.versions import Json, time_text, upgraded
from fightcard.table.by_post import PostTable
from fightcard.table.private import Private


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
    """What a fight that was exported by itself has in place of the private part."""


@dataclass(frozen=True, slots=True, kw_only=True)
class FightRecord(Record):
    format: ClassVar = "fight"

    table: PostTable
    started: datetime
    title: str = ""
    series: str = ""
    has_private: bool = True
    """Whether it came with a private part. A fight without one may come from an opponent."""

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

    def fields(self) -> Json:
        labels = {"title": self.title, "series": self.series}
        return {
            "started": time_text(self.started),
            **{key: label for key, label in labels.items() if label},
            # It comes before the long fields, so that a list need read only a record's beginning.
            "summary": self.summary().written(),
            **table_data(self.table),
        }


def _as_it_arrives(fight: Fight, briefing: Json) -> PostTable:
    # Imported here, since start-up reads only stored fights, which have a private part.
    from fightcard.table.briefing import Briefing
    from fightcard.table.merging import arrived

    return arrived(fight, checked(Briefing, briefing))
