"""The texts that have been pasted or opened, and what has been read from each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fightcard.core.typed.pieces import Overlay
from fightcard.core.work import Work
from fightcard.errors import Refusal
from fightcard.formats.spreadsheets.columns import columns_of
from fightcard.formats.spreadsheets.entries import Corrections
from fightcard.formats.spreadsheets.opening import Worksheet, only_worksheet, worksheets_in
from fightcard.formats.spreadsheets.reading import (
    BadEntry,
    Character,
    Reader,
    likeliest_system,
)


@dataclass(frozen=True, slots=True)
class Outcome:
    """What has been made of a source."""

    refusal: str = ""
    reader: Reader | None = None
    found: Sequence[Character | BadEntry] = ()
    overlay: Overlay | None = None


@dataclass
class Source:
    """One file, or one paste. Its fields are stored, to read it again after a reload."""

    number: int
    file_name: str
    """The file's name. It is blank for a paste."""
    worksheets: list[Worksheet]
    refusal: str = ""
    """Why the file could not be opened."""
    chosen: str | None = None
    """The name of the worksheet to read. Nothing until the player has said which."""
    system: str = ""
    """The system's id. It is blank until it has been chosen or guessed."""
    corrections: Corrections = field(default_factory=Corrections)

    def __post_init__(self) -> None:
        self.outcome: Outcome | None = None
        """What was read, or nothing while it is being read."""

    @classmethod
    def opened(cls, number: int, file_name: str, content: bytes | str, system: str) -> "Source":
        try:
            worksheets = worksheets_in(content)
        except Refusal as refusal:
            if not file_name:
                raise
            return cls(number, file_name, [], str(refusal))
        only = only_worksheet(worksheets)
        return cls(number, file_name, worksheets, chosen=only.name if only else None, system=system)

    @property
    def text(self) -> str:
        return next((it.text for it in self.worksheets if it.name == self.chosen), "")

    def read(self) -> Work[None]:
        if not self.text:
            self.outcome = Outcome(self.refusal)
            return
        found = list[Character | BadEntry]()
        try:
            self.system = self.system or likeliest_system(self.text)
            reader = Reader(self.text, self.system, self.corrections)
        except Refusal as refusal:
            self.outcome = Outcome(str(refusal))
            return
        for entry in reader.found.entries:
            yield len(found) / len(reader.found.entries)
            found.append(reader.read(entry))
        self.outcome = Outcome("", reader, found, reader.overlay(found))


@dataclass
class SourceVersion1:
    """A source as version 1 of the drafts stored it."""

    number: int
    name: str
    latin_1: str
    system: str = ""
    matches: dict[str, str] = field(default_factory=dict)

    def migrated(self) -> Source:
        data = self.latin_1.encode("latin-1", "replace")
        source = Source.opened(self.number, self.name, data, self.system)
        source.file_name = "" if self.name == "Pasted text" else self.name
        for heading, label in self.matches.items():
            column = columns_of(self.system).match(label)
            source.corrections.set_column(heading, column.key if column else "")
        return source
