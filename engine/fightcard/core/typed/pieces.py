"""A reading laid over the text that it was made from, so that nothing is dropped unseen."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property


class Use(StrEnum):
    VALUE = "value"
    """The piece became a name, a number or a pick, or said which one follows."""
    PROSE = "prose"
    """The piece was kept as notes or as narration."""
    MARKUP = "markup"
    """Formatting, such as `[b]`, which holds none of the writer's words."""
    UNUSED = "unused"


@dataclass(frozen=True, slots=True)
class Piece:
    """The span `text[start:end]`, and what became of it."""

    start: int
    end: int
    use: Use = Use.UNUSED
    label: str = ""
    """What it became, such as "Health", or why it was left out."""
    role: str = ""
    """The reader's own key for what it became. A person may choose another."""


@dataclass(frozen=True)
class Overlay:
    text: str
    pieces: tuple[Piece, ...]
    """The text's pieces, in order and without overlaps.

    Every letter and digit of the text is in one of them.
    """

    @classmethod
    def of(cls, text: str, claimed: Iterable[Piece]) -> "Overlay":
        """Whatever a reader did not claim is unused. Of two that overlap, the earlier wins."""
        pieces, position = list[Piece](), 0
        for piece in sorted(claimed, key=lambda it: it.start):
            if piece.start < position:
                piece = replace(piece, start=position)
            if text[piece.start : piece.end].strip():
                pieces += (*_unclaimed(text, position, piece.start), piece)
                position = piece.end
        return cls(text, (*pieces, *_unclaimed(text, position, len(text))))

    def text_of(self, piece: Piece) -> str:
        return self.text[piece.start : piece.end]

    @cached_property
    def unused(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.use is Use.UNUSED]

    @cached_property
    def lines(self) -> list[tuple[int, list[Piece]]]:
        """The pieces but for markup, by the line on which they start, with its number from 1."""
        lines, number, position = dict[int, list[Piece]](), 1, 0
        for piece in self.pieces:
            number, position = number + self.text.count("\n", position, piece.start), piece.start
            if piece.use is not Use.MARKUP:
                lines.setdefault(number, []).append(piece)
        return list(lines.items())

    @cached_property
    def lines_with_unused(self) -> list[tuple[int, list[Piece]]]:
        return [line for line in self.lines if any(it.use is Use.UNUSED for it in line[1])]


def _unclaimed(text: str, start: int, end: int) -> Iterator[Piece]:
    """A piece for each line of the span that has a letter or a digit in it."""
    for line in re.finditer(r"[^\s,;|][^\n]*", text[start:end]):
        if re.search(r"[^\W_]", line[0]):
            first = start + line.start()
            yield Piece(first, first + len(line[0].rstrip(" \t,;|")))
