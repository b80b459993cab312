"""The lines of a pasted post, and whether one holds a move."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from fightcard.core.typed.pieces import Piece, Use

LINK_LABEL = "Open the fight"
"""Introduces the link with which our posts end."""
BLANKED = "\0"
"""Stands for each character that has been set aside, so that the others keep their places."""

LINK = re.compile(rf"FC\d[a-z]\d|{LINK_LABEL}")
_ROLL = re.compile(r"\broll(?:s|ed)?\b[^\w\n]{0,8}(?:an? )?\d|\b1?d10\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Row:
    start: int
    end: int
    text: str
    """The row's text, without the spaces round it and without what has been set aside."""
    is_blanked: bool = False
    """Whether some of the row has been set aside."""

    def left_out(self, reason: str) -> Piece:
        return Piece(self.start, self.end, Use.UNUSED, reason)


def with_line_feeds(text: str) -> str:
    return "\n".join(text.replace(BLANKED, " ").splitlines())


def rows_of(text: str) -> list[Row]:
    return [
        Row(*line.span(), line[0].replace(BLANKED, "").strip(), BLANKED in line[0])
        for line in re.finditer(r"(?m)^.*$", text)
    ]


def blanked(text: str, pieces: Iterable[Piece]) -> str:
    letters = list(text)
    for piece in pieces:
        letters[piece.start : piece.end] = re.sub(".", BLANKED, text[piece.start : piece.end])
    return "".join(letters)


def tells_roll(text: str) -> bool:
    return _ROLL.search(text) is not None


def holds_move(text: str) -> bool:
    return tells_roll(text) or LINK.search(text) is not None


def ends_a_sentence(text: str) -> bool:
    return bool(re.search(r"[.!?…。！？][\"'”’*_)」]*$|[\"”」]$|\w—$", text[-8:]))
