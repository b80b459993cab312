"""What a table and a stat block have in common: for each character, some cells under headings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from fightcard.core.typed.pieces import Piece, Use
from fightcard.formats.spreadsheets.columns import Column

MAX_COLUMNS = 200


class Role(StrEnum):
    """What a person may say of a piece. The key of a column is a role too."""

    CHARACTER = "+character"
    """A character starts here."""
    NO_CHARACTER = "+no-character"
    NOTES = "details.notes"
    NOTHING = ""
    REMARK = "+remark"
    """Words beside a value, which are left out."""


@dataclass
class Corrections:
    """What a person has said about a reading."""

    columns: dict[str, str] = field(default_factory=dict)
    """The key of a column for a heading, or a blank to leave it out. The latest comes last."""
    roles: dict[int, str] = field(default_factory=dict)
    """The `Role` of a piece, by its start. The latest comes last."""

    def set_column(self, heading: str, key: str) -> None:
        self.columns = {**{k: v for k, v in self.columns.items() if k != heading}, heading: key}

    def set_role(self, start: int, role: str) -> None:
        self.roles = {**{k: v for k, v in self.roles.items() if k != start}, start: role}


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    start: int
    end: int
    """Where the cell ends in the whole text. A stat block's cell includes a label on its line."""
    line: int = 0
    """Which line of a stat block it is on."""
    label: "Cell | None" = None
    """A label that stands apart, such as over a score."""
    aside: str = ""
    """What a label on the same line adds in brackets."""

    def piece(self, use: Use, label: str, role: str = "") -> Piece:
        return Piece(self.start, self.end, use, label, role)


@dataclass(frozen=True, slots=True)
class Entry:
    place: str
    """Where the entry is in its source, such as `Row 4`."""
    cells: Mapping[str, Cell]
    """The cells by their headings."""
    notes: Sequence[Cell] = ()
    """The prose of a stat block."""
    more: Sequence[tuple[str, Cell]] = ()
    """Further cells under a heading that may come again, such as a second weapon."""
    fault: str = ""
    """Why its cells cannot be trusted to be under the right headings."""
    across: str = "column"
    """Whether a heading heads a "column" or a "row"."""

    def typed(self, heading: str) -> str:
        return cell.text if (cell := self.cells.get(heading)) else ""

    def retyped(self, heading: str, text: str) -> "Entry":
        cell = replace(self.cells.get(heading, Cell("", 0, 0)), text=text.strip())
        return replace(self, cells={**self.cells, heading: cell})

    def where(self, heading: str | None) -> str:
        cell = self.cells.get(heading or "")
        if cell and cell.line:
            return f"Line {cell.line}, “{heading}”"
        return f"{self.place}, {self.across} “{heading}”" if heading and self.across else self.place


@dataclass(frozen=True, slots=True)
class Entries:
    columns: Mapping[str, Column | None]
    """Each heading, and the column that it names."""
    entries: Sequence[Entry]
    headings: Mapping[str, Cell] = field(default_factory=dict)
    """A table's own cell for each heading."""
    others: Sequence[Piece] = ()
    """What belongs to no character, with the reason."""
    remarks: Sequence[str] = ()
    """A sentence for each doubt about the layout."""
