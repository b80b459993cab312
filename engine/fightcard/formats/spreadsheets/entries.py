"""What a table and a stat block have in common: for each character, some cells under headings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

MAX_COLUMNS = 200


@dataclass(frozen=True, slots=True)
class Entry:
    place: str
    """Such as `Row 4`."""
    cells: Mapping[str, str]
    """By heading."""
    lines: Mapping[str, int] = field(default_factory=dict)
    """In a stat block, the line of each cell."""
    fault: str = ""
    """Why its cells cannot be trusted to be under the right headings."""

    def where(self, heading: str | None) -> str:
        if heading is None:
            return self.place
        if self.lines:
            return (
                f"Line {self.lines[heading]}, “{heading}”" if heading in self.lines else self.place
            )
        across = "row" if self.place.startswith("Column") else "column"
        return f"{self.place}, {across} “{heading}”"


@dataclass(frozen=True, slots=True)
class Entries:
    headings: Sequence[str]
    entries: Sequence[Entry]
    skipped: Sequence[str] = ()
    """A sentence for each row that holds no character."""
