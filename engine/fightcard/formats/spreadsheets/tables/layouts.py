"""Finding the table in a text: its separator, its headings, and which way round it is."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from fightcard.core.typed.pieces import Piece, Use
from fightcard.errors import Refusal
from fightcard.formats.spreadsheets.columns import NAME, Columns
from fightcard.formats.spreadsheets.entries import MAX_COLUMNS, Cell, Entries, Entry, Role
from fightcard.formats.spreadsheets.tables.rows import Row, splittings

_ROWS_SEARCHED = 40
_TOTAL = r"(?i)(?:grand |sub)?totals?:?|sum|average"
_REMARK = rf"{_TOTAL}|mean|# (?s:.*)"
_FENCE = r"(?m)^```\w*$|\Asep=.$"
_NO_CELL = Cell("", 0, 0)


@dataclass(frozen=True, slots=True)
class Layout:
    known: int
    """How many of its headings mean something."""
    width: int
    rows: Sequence[Row]
    """The table's rows, from the headings on."""
    is_transposed: bool = False
    """Whether each character is a column of the source."""
    is_aligned: bool = False
    """Whether only spaces part the cells, so that a blank one cannot be seen."""

    @property
    def start(self) -> int:
        return self.rows[0].cells[0].start

    def has_names(self, columns: Columns) -> bool:
        """Whether a column is headed as the names, or could hold them."""
        headings, *below = (row.texts[:MAX_COLUMNS] for row in self.rows[:_ROWS_SEARCHED])
        found = [columns.match(it) for it in headings]
        body = (row for row in below if sum(map(bool, row)) > 1 and row != headings)
        unheaded = (text for row in body for text, it in zip(row, found, strict=False) if not it)
        return any(it and it.path == NAME for it in found) or any(map(could_be_a_name, unheaded))


def could_be_a_name(text: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}", text))


def likeliest_table(text: str, columns: Columns) -> Layout | None:
    layouts = (
        layout
        for rows, is_aligned in splittings(text)
        for layout in _layouts(list(rows), is_aligned, columns)
    )
    return max(layouts, key=lambda it: (it.known, it.width), default=None)


def table_entries(text: str, layout: Layout, columns: Columns, roles: Mapping[int, str]) -> Entries:
    first, *rows = layout.rows
    noun, across = ("Column", "Row") if layout.is_transposed else ("Row", "Column")
    headings = _unique(first, across)
    entries = list[Entry]()
    others = []
    told = {
        start: (order, role)
        for order, (start, role) in enumerate(roles.items())
        if role in (Role.CHARACTER, Role.NO_CHARACTER)
    }
    for row in rows:
        filled = [cell for cell in row.cells if cell.text]
        cells = dict(zip(headings, row.cells, strict=False))
        if not filled or re.fullmatch(_FENCE, text[filled[0].start : filled[-1].end]):
            continue
        said = max((told[it.start] for it in filled if it.start in told), default=(0, ""))[1]
        reason = "" if said == Role.CHARACTER else _why_no_character(row, first, cells, entries)
        if reason or said == Role.NO_CHARACTER:
            reason = reason or "not a character"
            others += [it.piece(Use.UNUSED, reason, Role.NO_CHARACTER) for it in filled]
            continue
        count = len(row.cells) if layout.is_aligned else _width(row)
        is_uneven = count > len(headings) or (layout.is_aligned and count < len(headings))
        fault = f"It has {count} cells for {len(headings)} headings." if is_uneven else ""
        fault, place = fault and f"{fault} {row.remark}".strip(), f"{noun} {row.number}"
        entries.append(Entry(place, cells, fault=fault, across=across.lower()))
    others += [Piece(*it.span(), Use.MARKUP) for it in re.finditer(_FENCE, text)]
    used = {heading for it in entries for heading, cell in it.cells.items() if cell.text}
    known = {it: columns.match(cell.text) for it, cell in headings.items() if it in used}
    return Entries(known, entries, headings, others, [it.remark for it in layout.rows if it.remark])


def _why_no_character(
    row: Row, first: Row, cells: Mapping[str, Cell], earlier: Sequence[Entry]
) -> str:
    filled = list(filter(None, row.texts))
    if filled == list(filter(None, first.texts)):
        return "the headings again"
    if len(filled) <= 1:
        return "it stands alone"
    # An exported row names its system, so a character may even be called Total.
    words = [it for it in filled if could_be_a_name(it)]
    is_total = len(words) == 1 and re.fullmatch(_TOTAL, words[0])
    is_remark = is_total or re.fullmatch(_REMARK, filled[0])
    if is_remark and not cells.get("System", _NO_CELL).text:
        return "not a character"
    is_units = not earlier and not row.texts[0] and not re.search(r"\d", "".join(filled))
    return "not a character" if is_units else ""


def _layouts(rows: list[Row], is_aligned: bool, columns: Columns) -> Iterator[Layout]:
    def known(texts: Sequence[str]) -> int:
        # `Armour (Level 2)` is a line of a stat block, though `Physical (0-10)` is a heading.
        headings = (
            it for it in set(texts[: MAX_COLUMNS + 1]) if not re.search(r"(?i)level \d", it)
        )
        return sum(columns.match(it) is not None for it in headings)

    wide = [row for row in rows if sum(map(bool, row.texts)) > 1]
    if len(wide) < 2:
        return
    first = max(wide[:_ROWS_SEARCHED], key=lambda row: (known(row.texts), _width(row)))
    below = [row for row in rows if row.number >= first.number]
    yield Layout(known(first.texts), _width(first), below, is_aligned=is_aligned)
    # A character in each column, and the headings down the side.
    down = [row.cells[0].text for row in wide]
    if len(wide) <= MAX_COLUMNS and len(set(down)) == len(down) and known(down) > 1:
        turned = zip_longest(*(row.cells[: _width(row)] for row in wide), fillvalue=_NO_CELL)
        yield Layout(known(down), 0, [Row(*it) for it in enumerate(turned, 1)], is_transposed=True)


def _width(row: Row) -> int:
    return max((place for place, cell in enumerate(row.cells, 1) if cell.text), default=0)


def _unique(row: Row, noun: str) -> dict[str, Cell]:
    if _width(row) > MAX_COLUMNS:
        raise Refusal(f"A table can have at most {MAX_COLUMNS} columns.")
    headings, uses = {}, Counter[str]()
    for place, cell in enumerate(row.cells[: _width(row)], 1):
        heading = " ".join(cell.text.split())[:100] or f"{noun} {place}"
        uses[heading] += 1
        headings[heading if uses[heading] == 1 else f"{heading} ({uses[heading]})"] = cell
    return headings
