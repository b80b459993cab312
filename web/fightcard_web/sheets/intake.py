"""The texts that have been pasted or opened, and what adding their characters would do."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum

from fightcard.core.work import Work
from fightcard.errors import Refusal
from fightcard.formats.records import CharacterRecord, Details
from fightcard.formats.spreadsheets.reading import (
    BadEntry,
    Character,
    Reader,
    likeliest_system,
    text_in,
)
from fightcard_web.saved.repository import Repository

PASTED = "Pasted text"


@dataclass(slots=True)
class Outcome:
    """What has been made of a source so far."""

    refusal: str = ""
    reader: Reader | None = None
    found: list[Character | BadEntry] | None = None
    """Nothing while it is being read."""


@dataclass
class Source:
    """One file, or one paste. Its fields are stored, to read it again after a reload."""

    number: int
    name: str
    latin_1: str
    """Its bytes, whatever their true encoding."""
    system: str = ""
    """Blank until it has been chosen or guessed."""
    matches: dict[str, str] = field(default_factory=dict)
    """The user's own choice of column for a heading, by label. A blank one leaves it out."""

    def __post_init__(self) -> None:
        self.outcome = Outcome()

    @property
    def data(self) -> bytes:
        return self.latin_1.encode("latin-1", "replace")

    @property
    def is_pasted(self) -> bool:
        return self.name == PASTED

    def read(self) -> Work[None]:
        outcome, found = self.outcome, list[Character | BadEntry]()
        try:
            text = text_in(self.data)
            self.system = self.system or likeliest_system(text)
            reader = outcome.reader = outcome.reader or Reader(text, self.system)
            for heading, label in self.matches.items():
                reader.rematch(heading, reader.columns.match(label) if label else None)
            for entry in reader.found.entries:
                yield len(found) / len(reader.found.entries)
                found.append(reader.read(entry))
        except Refusal as refusal:
            outcome.refusal = str(refusal)
        outcome.found = found


class Standing(StrEnum):
    """How a character that was read stands to the roster."""

    NEW = "new"
    SAME = "same"
    NAMESAKE = "namesake"


@dataclass(frozen=True, slots=True)
class Arrival:
    system: str
    character: Character
    standing: Standing
    stored: CharacterRecord | None = None

    def save(self, repository: Repository, *, updating: bool) -> None:
        """An update wipes nothing that the spreadsheet has no column for."""
        it, stored = self.character, self.stored if updating else None
        sheet = it.laid_over(stored.sheet) if stored else it.sheet
        kept = stored.details.model_dump() if stored else {}
        details = Details(**kept | it.details.model_dump(exclude_defaults=True))
        id = stored.id if stored else None
        repository.save_character(self.system, sheet, id, edition=it.edition, details=details)


class Roster:
    """Each stored character answers for one arrival at most."""

    def __init__(self, records: Sequence[CharacterRecord]) -> None:
        self._by_name: dict[tuple[str, str], list[CharacterRecord]] = {}
        for record in records:
            self._by_name.setdefault((record.system, record.name.casefold()), []).append(record)

    def meet(self, system_id: str, character: Character) -> Arrival:
        namesakes = self._by_name.get((system_id, character.sheet.name.casefold()), [])
        for stored in namesakes:
            details = stored.details.joined(character.details)
            if (stored.sheet, stored.details) == (character.sheet, details):
                namesakes.remove(stored)
                return Arrival(system_id, character, Standing.SAME, stored)
        if len(namesakes) == 1:
            with suppress(Refusal):  # If the two make no sheet together, both are kept.
                character.laid_over(namesakes[0].sheet)
                return Arrival(system_id, character, Standing.NAMESAKE, namesakes.pop())
        return Arrival(system_id, character, Standing.NEW)
