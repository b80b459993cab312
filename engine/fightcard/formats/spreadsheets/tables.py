"""Finding the table in a text: its separator, its headings, and which way round it is."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from itertools import zip_longest

from fightcard.core.facts import isolated
from fightcard.errors import Refusal
from fightcard.formats.spreadsheets.cells import unguarded
from fightcard.formats.spreadsheets.entries import MAX_COLUMNS, Entries, Entry

_ROWS_SEARCHED = 40
_RULE = r"[=:+|\s]*+-[-=:+|\s]*+"
_REMARK = r"(?is)(?:grand |sub)?totals?:?|sum|average|mean|# .*"
_Row = tuple[int, Sequence[str]]
"""With its number as the user sees it."""


@dataclass(frozen=True, slots=True)
class Layout:
    known: int
    """How many of its headings mean something."""
    width: int
    rows: Sequence[_Row]
    """From the headings on."""
    noun: str = "Row"
    is_aligned: bool = False
    """Only spaces part its cells, so a blank one cannot be seen."""


def likeliest_table(text: str, is_known: Callable[[str], bool]) -> Layout | None:
    layouts = (it for found in _splittings(text) for it in _layouts(*found, is_known))
    return max(layouts, key=lambda it: (it.known, it.width), default=None)


def table_entries(layout: Layout) -> Entries:
    (_, first), *rows = layout.rows
    headings = _unique(first, "Row" if layout.noun == "Column" else "Column")
    entries: list[Entry] = []
    skipped = []
    for number, cells in rows:
        place, filled = f"{layout.noun} {number}", [cell for cell in cells if cell]
        if not filled or filled == [cell for cell in first if cell]:
            continue
        by_heading = dict(zip(headings, cells, strict=False))
        # An exported row names its system, so a character may even be called Total.
        is_remark = re.fullmatch(_REMARK, filled[0]) and not by_heading.get("System")
        is_units = not entries and not cells[0] and not re.search(r"\d", "".join(cells))
        if len(filled) == 1 or is_remark or is_units:
            skipped.append(f"{place} (“{isolated(filled[0][:40])}”) is not a character.")
            continue
        count = len(cells) if layout.is_aligned else _width(cells)
        is_uneven = count > len(headings) or (layout.is_aligned and count < len(headings))
        fault = f"It has {count} cells for {len(headings)} headings." if is_uneven else ""
        entries.append(Entry(place, by_heading, fault=fault))
    used = {heading for it in entries for heading, cell in it.cells.items() if cell}
    return Entries([heading for heading in headings if heading in used], entries, skipped)


def _splittings(text: str) -> Iterator[tuple[list[_Row], bool]]:
    for separator in "\t,;":
        if separator in text:
            reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
            try:
                rows = [[unguarded(cell.strip()) for cell in row] for row in reader]
            except csv.Error:
                raise Refusal(
                    "A cell is far too long. Look for a quote that is never closed."
                ) from None
            yield list(enumerate(rows, 1)), False
    lines = [(n, it) for n, it in enumerate(text.split("\n"), 1) if not re.fullmatch(_RULE, it)]
    if "|" in text:
        yield [(n, _markdown_cells(line)) for n, line in lines], False
    if "  " in text:
        yield [(n, re.split(r"\s{2,}", line.strip())) for n, line in lines], True


def _markdown_cells(line: str) -> list[str]:
    cells = (it.strip() for it in re.split(r"(?<!\\)\|", line.strip().removeprefix("|")))
    plain = (re.sub(r"^(\*\*|__|\*|`)(.+)\1$", r"\2", cell) for cell in cells)
    return [re.sub(r"\\([^\w\s])", r"\1", cell.strip('"')) for cell in plain]


def _layouts(
    rows: list[_Row], is_aligned: bool, is_known: Callable[[str], bool]
) -> Iterator[Layout]:
    def known(cells: Sequence[str]) -> int:
        return sum(map(is_known, set(cells[: MAX_COLUMNS + 1])))

    wide = [(n, cells) for n, cells in rows if sum(map(bool, cells)) > 1]
    if len(wide) < 2:
        return
    number, cells = max(wide[:_ROWS_SEARCHED], key=lambda row: (known(row[1]), _width(row[1])))
    below = [row for row in rows if row[0] >= number]
    yield Layout(known(cells), _width(cells), below, is_aligned=is_aligned)
    # A character in each column, and the headings down the side.
    down = [cells[0] for _, cells in wide]
    if len(wide) <= MAX_COLUMNS and len(set(down)) == len(down) and known(down) > 1:
        columns = zip_longest(*(cells for _, cells in wide), fillvalue="")
        yield Layout(known(down), 0, list(enumerate(columns, 1)), "Column")


def _width(cells: Sequence[str]) -> int:
    return max((place for place, cell in enumerate(cells, 1) if cell), default=0)


def _unique(cells: Sequence[str], noun: str) -> list[str]:
    if _width(cells) > MAX_COLUMNS:
        raise Refusal(f"A table can have at most {MAX_COLUMNS} columns.")
    headings, uses = [], Counter[str]()
    for place, cell in enumerate(cells[: _width(cells)], 1):
        heading = " ".join(cell.split())[:100] or f"{noun} {place}"
        uses[heading] += 1
        headings.append(heading if uses[heading] == 1 else f"{heading} ({uses[heading]})")
    return headings
