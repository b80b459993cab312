"""The table of stored kinds. Storage, the bin, backups and imports all follow from a row."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial
from typing import Any, Generic, TypeVar

from pydantic_core import from_json

from fightcard.formats.records import (
    CharacterRecord,
    Document,
    DocumentRecord,
    EditionRecord,
    FightRecord,
    Record,
)
from fightcard.formats.records.characters.merging import CharacterMerge
from fightcard.formats.records.merging import Merge
from fightcard.formats.records.versions import Format
from fightcard_web.saved.keys import PREFIXES, format_of
from fightcard_web.saved.models.campaign import Campaign
from fightcard_web.saved.models.challenge import SentChallenge
from fightcard_web.saved.models.seat import NightSeat
from fightcard_web.saved.models.tournament import Tournament

R = TypeVar("R", bound=Record, covariant=True)
Merging = Callable[[Any, Any, datetime], Merge[Any]]


@dataclass(frozen=True, slots=True)
class Kind(Generic[R]):
    name: str
    """A noun in lower case. It is stored, and shown in the bin and on import."""
    format: Format
    read: Callable[[object], R]
    route: str
    """The screen that lists the records of this kind."""
    merge: Merging = Merge
    """Joins an arriving copy with the stored record. Fights are joined by their logs instead."""

    @property
    def prefix(self) -> str:
        return PREFIXES[self.format]

    @property
    def shares_prefix(self) -> bool:
        return self.format == "document"


def _document(model: type[Document], route: str, merge: Merging = Merge) -> Kind[Record]:
    read = partial(DocumentRecord.read, model=model)
    return Kind(model.kind or "document", "document", read, route, merge)


def _campaign_merge(
    copy: DocumentRecord[Campaign], stored: DocumentRecord[Campaign], now: datetime
) -> Merge[DocumentRecord[Campaign]]:
    from fightcard_web.saved.campaigns.merging import CampaignMerge  # Start-up merges nothing.

    return CampaignMerge(copy, stored, now)


def _edition_merge(
    copy: EditionRecord, stored: EditionRecord, now: datetime
) -> Merge[EditionRecord]:
    from fightcard_web.saved.edition_merging import EditionMerge

    return EditionMerge(copy, stored, now)


def _tournament_merge(
    copy: DocumentRecord[Tournament], stored: DocumentRecord[Tournament], now: datetime
) -> Merge[DocumentRecord[Tournament]]:
    from fightcard_web.saved.tournaments.merging import TournamentMerge

    is_one_draw = copy.document.draw == stored.document.draw
    return (TournamentMerge if is_one_draw else Merge)(copy, stored, now)


CHARACTER = Kind("character", "character", CharacterRecord.read, "#/roster", CharacterMerge)
EDITION = Kind("edition", "edition", EditionRecord.read, "#/design", _edition_merge)
FIGHT = Kind("fight", "fight", FightRecord.read, "#/fights")

KINDS: tuple[Kind[Record], ...] = (
    CHARACTER,
    EDITION,
    FIGHT,
    _document(Campaign, "#/campaigns", _campaign_merge),
    _document(Tournament, "#/tournaments", _tournament_merge),
    _document(SentChallenge, "#/fights"),
    _document(NightSeat, "#/fights"),
    # Takes the documents of a later version, which are kept but cannot be read.
    _document(Document, "#/backup"),
)


def kind_named(name: object, format: Format = "document") -> Kind[Record]:
    """A format's last row takes every name that no other has."""
    rows = [it for it in KINDS if it.format == format]
    return next((it for it in rows if it.name == name), rows[-1])


def kind_of(key: str, text: str) -> Kind[Record]:
    """The kind of a stored record, which is not checked and may be damaged."""
    format = format_of(key)
    return kind_named(_kind_field(text) if format == "document" else format, format)


def read_record(format: Format, data: object) -> Record:
    """One of a file's records, of any kind."""
    return kind_named(data.get("kind") if isinstance(data, dict) else None, format).read(data)


@lru_cache(maxsize=128)
def _kind_field(text: str) -> object:
    try:
        return from_json(text)["kind"]
    except (ValueError, TypeError, KeyError):
        return None
