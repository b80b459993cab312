"""From a text to characters: which column each heading is, and each entry as a checked sheet."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.models import Sheet, checked
from fightcard.core.typed.lenient import letters_of
from fightcard.core.typed.pieces import Overlay, Piece, Use
from fightcard.errors import Refusal
from fightcard.formats.files import system_named
from fightcard.formats.records import NO_DETAILS, Details
from fightcard.formats.spreadsheets.blocks.grouping import block_entries, numbers_in
from fightcard.formats.spreadsheets.columns import (
    DETAILS,
    NAME,
    NOTES,
    REFERENCE,
    Column,
    Columns,
    Path,
    columns_of,
)
from fightcard.formats.spreadsheets.entries import Corrections, Entries, Entry
from fightcard.formats.spreadsheets.filling import Filling
from fightcard.formats.spreadsheets.opening import check_length, is_workbook, text_in
from fightcard.formats.spreadsheets.tables.layouts import (
    could_be_a_name,
    likeliest_table,
    table_entries,
)
from fightcard.links import decode_edition

MAX_CHARACTERS = 2_000

_LETTERS_TO_GUESS_FROM = 4_000
_SURE_FIT = 5
"""A name, one more heading and a character who can be read."""
_RATING = r"\d*[\dd+/-]*\d(?:\s*\(.*\))?"


@dataclass(frozen=True, slots=True)
class Character:
    sheet: Sheet
    details: Details = NO_DETAILS
    edition: Edition | None = None
    reference: str = ""
    """The reference cell that it was exported with: see `records/characters/references.py`."""
    given: frozenset[Path] = field(default=frozenset(), compare=False)
    """The fields that its row or stat block spoke of."""
    pieces: Sequence[Piece] = field(default=(), compare=False)

    def laid_over(self, sheet: Sheet) -> Sheet:
        """The sheet with what was given written over it. The result may be refused."""
        merged, new = sheet.model_dump(), self.sheet.model_dump()
        for key, *inner in self.given:
            if inner and isinstance(new.get(key), dict):
                meant = letters_of(inner[0])
                merged[key] = {k: v for k, v in merged[key].items() if letters_of(k) != meant}
                merged[key] |= {k: v for k, v in new[key].items() if letters_of(k) == meant}
            elif key in new:
                merged[key] = new[key]
        return checked(type(sheet), merged)


@dataclass(frozen=True, slots=True)
class BadEntry:
    entry: Entry
    heading: str | None
    """The heading of the cell at fault, if one is."""
    reason: str
    pieces: Sequence[Piece] = ()

    def __str__(self) -> str:
        return f"{self.entry.where(self.heading)}: {self.reason}"


class Reader:
    def __init__(self, text: str, system_id: str, corrections: Corrections | None = None) -> None:
        check_length(text)
        self.text, self.columns = text, columns_of(system_id)
        self.corrections = corrections or Corrections()
        self.found = _entries(text, self.columns, self.corrections)
        self.matches = dict(self.found.columns)
        """The column that each heading is read as."""
        self.guessed = self._guess()
        """The headings that name no column, and are read as one all the same."""
        for heading, key in self.corrections.columns.items():
            self._rematch(heading, self.columns.by_key(key))

    def read(self, entry: Entry) -> Character | BadEntry:
        if entry.fault:
            pieces = [it.piece(Use.UNUSED, "") for it in entry.cells.values()]
            return BadEntry(entry, None, entry.fault, pieces)
        filling = Filling(self.text, self.columns, self.corrections.roles).fill(entry, self.matches)
        for heading, reason in filling.faults.items():
            return BadEntry(entry, heading, reason, filling.pieces)
        try:
            character = self._character(filling.data)
        except Refusal as refusal:
            at_fault = _heading_of(refusal.field, filling.given)
            return BadEntry(entry, at_fault, str(refusal), filling.pieces)
        return replace(character, given=frozenset(filling.given), pieces=filling.pieces)

    def overlay(self, found: Iterable[Character | BadEntry]) -> Overlay:
        """What became of each piece of the text, given the reading of every entry."""
        pieces = [piece for it in found for piece in it.pieces]
        for heading, cell in self.found.headings.items():
            column = self.matches.get(heading, self.columns.match(cell.text))
            use, role = (Use.VALUE, column.key) if column else (Use.UNUSED, "")
            pieces.append(cell.piece(use, "Heading" if column else heading, role))
        return Overlay.of(self.text, [*pieces, *self.found.others])

    @property
    def remarks(self) -> list[str]:
        """A sentence for each guess and each doubt."""
        guesses = (
            (it, self.matches[it]) for it in self.guessed if it not in self.corrections.columns
        )
        told = [
            f"“{heading}” is read as “{column.label}”." for heading, column in guesses if column
        ]
        return [*told, *self.found.remarks]

    def name_in(self, entry: Entry) -> str:
        """An entry's name as it was typed. It may be blank."""
        headings = (heading for heading, it in self.matches.items() if it and it.path == NAME)
        return entry.typed(next(headings, ""))

    def _character(self, data: dict[str, object]) -> Character:
        system, edition = self.columns.system, None
        if (named := data.pop("system", None)) and system_named(str(named)) is not system:
            raise Refusal(f"This character is for {named}.", "system")
        if code := data.pop("edition", None):
            try:
                edition = checked(system.edition, decode_edition(str(code))[1])
            except Refusal as refusal:
                raise Refusal(str(refusal), "edition") from None
        reference = str(data.pop(REFERENCE, ""))
        details = checked(Details, data.pop(DETAILS, {}))
        sheet = checked(system.sheet, data)
        for misfit in (edition or system.edition()).misfits(sheet):
            raise misfit
        return Character(sheet, details, edition, reference)

    def _rematch(self, heading: str, column: Column | None) -> None:
        """Read a heading as this column, in place of any other that was, or leave it out."""
        if heading not in self.matches:
            return
        for other, it in self.matches.items():
            if column and it and it.path == column.path != NOTES:
                self.matches[other] = replace(it, rank=it.rank + 1)
        self.matches[heading] = column

    def _guess(self) -> list[str]:
        """Names where no heading says so, and ratings of the player's own where the rules allow."""
        unknown = {heading: list[str]() for heading, it in self.matches.items() if it is None}
        for entry in self.found.entries:
            for heading, cell in entry.cells.items():
                if heading in unknown and cell.text:
                    unknown[heading].append(cell.text)
        has_names = any(it and it.path == NAME for it in self.matches.values())
        for heading, cells in unknown.items():
            ratings = sum(bool(re.fullmatch(_RATING, it)) for it in cells)
            if not has_names and any(map(could_be_a_name, cells)):
                self.matches[heading], has_names = self.columns.by_key("name"), True
            elif 2 * ratings >= len(cells) and not re.fullmatch(r"(Column|Row) \d+", heading):
                self.matches[heading] = self.columns.own_rating(heading)
        return [heading for heading in unknown if self.matches[heading]]


def likeliest_system(text: str) -> str:
    """The one that the text names, or else the one that knows the most of its headings."""
    return max(registry.listings(), key=lambda it: _fit(text, it))


def holds_sheets(content: str | bytes) -> bool:
    """Whether it is a workbook, or starts with a table or a stat block of any system."""
    if isinstance(content, bytes) and is_workbook(content):
        return True
    try:
        text = text_in(content)
    except Refusal:
        return False
    return any(_fit(text, it) >= _SURE_FIT for it in registry.listings())


def _fit(text: str, system_id: str) -> int:
    """Two for each heading that the system knows, and one for each of the first good characters."""
    try:
        reader = Reader(text[:_LETTERS_TO_GUESS_FROM], system_id)
    except Refusal:
        return -1
    good = sum(isinstance(reader.read(it), Character) for it in reader.found.entries[:3])
    return 2 * sum(map(bool, reader.found.columns.values())) + good


def _entries(text: str, columns: Columns, corrections: Corrections) -> Entries:
    table = likeliest_table(text, columns)
    # A row of a stat block has numbers in it, and a row of headings seldom has.
    is_headed = table and not any(re.search(r"[\s=:]\d", it) for it in table.rows[0].texts)
    is_table = table and (table.known > 1 or is_headed)
    # A stat block may have a small table in it, and a table a line of prose with a comma.
    if table and is_table and (table.known < 2 or not table.has_names(columns)):
        is_table = not numbers_in(text[:_LETTERS_TO_GUESS_FROM], columns)
    elif table and is_table:
        is_table = numbers_in(text[: min(table.start, _LETTERS_TO_GUESS_FROM)], columns) < 2
    if table and is_table:
        found = table_entries(text, table, columns, corrections.roles)
    else:
        found = block_entries(text, columns, corrections)
    if not (found.entries or corrections.roles):
        raise Refusal(
            "No characters were found. A table needs a row of headings, and rows below it. "
            "A stat block needs a name, and numbers such as HP 20."
        )
    if len(found.entries) > MAX_CHARACTERS:
        raise Refusal(f"At most {MAX_CHARACTERS:,} characters can be read at once.")
    return found


def _heading_of(at_fault: str, given: Mapping[Path, str]) -> str | None:
    """The heading whose column holds the field, or failing that the list that it is in."""
    inside = f"{at_fault}.".casefold()
    keys = {".".join(path).removeprefix(f"{DETAILS}."): heading for path, heading in given.items()}
    holders = [key for key in keys if inside.startswith(f"{key}.".casefold())]
    return keys[max(holders, key=len)] if holders else None
