"""The lines of a stat block without their markup, and the parts that they are cut into."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from fightcard.core.typed.pieces import Piece, Use
from fightcard.formats.spreadsheets.columns import ASIDE, Column
from fightcard.formats.spreadsheets.entries import Cell

_MARKUP = r"""(?imx)^```\w*$ | ^[ \t>]*\#+(?!\d) | ^[ \t>•·▪◦*+-]*[>•·▪◦*+-](?![\d*])
    | \*+ | __+ | ` | (?<!\w)_ | _(?!\w) | ^\d{1,2}[.)](?=\ +[^\W\d]) | (?<![,;])[,;]++$
    | \[/?(?:b|i|u|h\d|list|quote|code|center|size|color|font|spoiler|\*)(?:=[^\]\n]{0,40})?\]"""
_STANDS_OUT = r"(?i)[\s>]*(?:#|\*\*[^*]|__|\[(?:b|h\d|size|center)\b)"


@dataclass(frozen=True, slots=True)
class Span:
    """A part of one line. Its markup is blanked, so that positions are those of the whole text."""

    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def words(self) -> str:
        return " ".join(self.text.split())

    def cut(self, start: int, end: int | None = None) -> "Span":
        """A slice, without the spaces round it."""
        text = self.text[start:end]
        return Span(text.strip(), self.start + start + len(text) - len(text.lstrip()))


@dataclass(frozen=True, slots=True)
class Line:
    span: Span
    number: int
    opens_paragraph: bool
    stands_out: bool
    """Whether the line is marked as a heading, or is bold."""


class Kind(Enum):
    ITEM = auto()
    """A label and its value."""
    LINE = auto()
    """A line without items: a name, a heading or prose."""
    LEAD = auto()
    """The words before a line's items: a name or a heading."""
    SCRAP = auto()
    """Other words among items."""


@dataclass(frozen=True, slots=True)
class Part:
    kind: Kind
    span: Span
    line: Line
    label: str = ""
    value: str = ""
    column: Column | None = None
    label_apart: Cell | None = None

    @property
    def heading(self) -> str:
        return self.column.label if self.column else self.label

    @property
    def opens_paragraph(self) -> bool:
        return self.line.opens_paragraph and self.span.start == self.line.span.start

    def cell(self, text: str) -> Cell:
        span, found = self.span, None if self.label_apart else re.search(ASIDE, self.label)
        aside = found[1] if found else ""
        return Cell(text, span.start, span.end, self.line.number, self.label_apart, aside)


def lines_of(text: str) -> Iterator[Line]:
    """A line without a letter or a digit, such as a rule, counts as blank."""
    plain = re.sub(_MARKUP, lambda it: " " * len(it[0]), text)
    opens_paragraph = True
    for number, found in enumerate(re.finditer(r"(?m)^.*$", plain), 1):
        if is_filled := bool(re.search(r"[^\W_]", found[0])):
            stands_out = bool(re.match(_STANDS_OUT, text[found.start() : found.end()]))
            yield Line(Span(found[0], found.start()).cut(0), number, opens_paragraph, stands_out)
        opens_paragraph = not is_filled


def markup_in(text: str) -> Iterator[Piece]:
    return (Piece(*it.span(), Use.MARKUP) for it in re.finditer(_MARKUP, text))
