"""What a person may say of one piece of a reading, and how that is recorded."""

import re

from fightcard.core.typed.pieces import Piece
from fightcard.formats.spreadsheets.columns import DETAILS, NAME, REFERENCE, Holds
from fightcard.formats.spreadsheets.entries import Cell, Role
from fightcard.formats.spreadsheets.reading import Reader

_LEAVE_OUT: dict[str, str] = {Role.NOTHING: "Leave out"}
_NOTES: dict[str, str] = {Role.NOTES: "Notes"}
_ONLY_IN_TABLES = ("system", "edition", REFERENCE, f"{DETAILS}.colour", f"{DETAILS}.emblem")


def choices_for(reader: Reader, piece: Piece) -> dict[str, str]:
    """The label of each role that the piece can take."""
    columns, (heading, cell) = reader.columns, _holder(reader, piece)
    if piece.role == Role.REMARK or (cell and piece.start != cell.start and piece.role in _NOTES):
        return {Role.REMARK: "Leave out"} | _NOTES
    own = [columns.entry(key, heading) for key in columns.open_maps if _is_unknown(reader, heading)]
    offered = [*own[:1], *columns.all]
    if not reader.found.headings:
        has_number = re.search(r"\d", cell.text if cell else reader.text[piece.start : piece.end])
        fitting = (it for it in offered if has_number or it.holds not in (Holds.NUMBER, Holds.DICE))
        fields = {it.key: it.label for it in fitting if it.key not in _ONLY_IN_TABLES}
        return _LEAVE_OUT | _NOTES | {NAME[0]: "Name"} | fields
    if cell is None:
        return {Role.CHARACTER: "It is a character"} if piece.role == Role.NO_CHARACTER else {}
    is_heading = cell is reader.found.headings[heading]
    whole = {Role.NOTHING.value: f"Leave out every “{heading}”"}
    whole |= {} if is_heading else {Role.NO_CHARACTER: "Leave this character out"}
    return whole | _NOTES | {it.key: it.label for it in offered}


def correct(reader: Reader, piece: Piece, role: str) -> None:
    """Add to the reader's corrections. They apply to a new `Reader`."""
    corrections, (heading, cell) = reader.corrections, _holder(reader, piece)
    is_table = bool(reader.found.headings)
    if Role.REMARK in choices_for(reader, piece) or role in (Role.CHARACTER, Role.NO_CHARACTER):
        corrections.set_role(
            cell.start if cell and role == Role.NO_CHARACTER else piece.start, role
        )
    elif is_table or (_is_unknown(reader, heading) and _is_for_numbers(reader, role)):
        corrections.set_column(heading, role)
    else:
        start = cell.start if cell else piece.start
        corrections.set_role(start, Role.CHARACTER if role == NAME[0] else role)


def _is_unknown(reader: Reader, heading: str) -> bool:
    return heading in reader.found.columns and reader.found.columns[heading] is None


def _is_for_numbers(reader: Reader, role: str) -> bool:
    """Whether a role is a column of numbers. Choosing one holds for that label in every block."""
    column = reader.columns.by_key(role)
    return column is not None and column.holds is Holds.NUMBER


def _holder(reader: Reader, piece: Piece) -> tuple[str, Cell | None]:
    """The cell that a piece is part of, or is the label of, with its heading."""
    found = reader.found
    cells = (pair for it in found.entries for pair in (*it.cells.items(), *it.more))
    for heading, cell in (*found.headings.items(), *cells):
        if any(it and it.start <= piece.start < it.end for it in (cell, cell.label)):
            return heading, cell
    return "", None
