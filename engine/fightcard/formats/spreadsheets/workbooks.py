"""An Excel workbook as one CSV text for each of its sheets. Importing this loads openpyxl."""

import csv
import re
import warnings
from collections.abc import Iterator
from io import BytesIO, StringIO
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple

from fightcard.errors import Refusal

MAX_CELLS = 500_000
"""The most cells in all of a workbook's sheets, counting the blank ones between."""

_UNWORKED = (None, "n", "f")
"""No value, of the default type, where a formula is written."""
_EXCELS_LAST_ROW = 2**20
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+):([A-Z]+\d+)""")
_HEADS_THE_NAMES = re.compile(r"(?i)(?:character )?name|character")
_OTHER_KINDS = {
    "content.xml": "an OpenDocument file",
    "Index/Document.iwa": "a Numbers or Pages file",
    "word/document.xml": "a Word document",
    "xl/workbook.bin": "a binary workbook",
}


def sheets_as_csv(data: bytes, most_bytes: int) -> list[tuple[str, str, bool]]:
    """The name and text of each sheet that holds anything, and whether it is hidden."""
    try:
        _check_archive(data, most_bytes)
        with warnings.catch_warnings(action="ignore"):  # Of styles and charts, which are not read.
            found = [it for it in _worksheets(data) if it[1].strip()]
    except Refusal:
        raise
    except Exception:  # Damage shows as an error of zipfile, zlib, expat or openpyxl's own code.
        raise Refusal("The workbook is damaged or cut short. Save it again.") from None
    if not found:
        raise Refusal("The workbook is empty.")
    return found


def _check_archive(data: bytes, most_bytes: int) -> None:
    too_large = f"The workbook is too large: the limit is {most_bytes >> 20} MB when unpacked."
    if len(data) > most_bytes:
        raise Refusal(too_large)
    with ZipFile(BytesIO(data)) as archive:
        # zipfile never unpacks more than a member's stated size.
        sizes = {it.filename: it.file_size for it in archive.infolist()}
    if sum(sizes.values()) > most_bytes:
        raise Refusal(too_large)
    kinds = [kind for part, kind in _OTHER_KINDS.items() if part in sizes]
    if kinds or "[Content_Types].xml" not in sizes:
        kind = kinds[0] if kinds else "a zip archive"
        raise Refusal(f"This is {kind}. Save it as .xlsx or CSV, or copy its cells.")


def _worksheets(data: bytes) -> Iterator[tuple[str, str, bool]]:
    results, written = (
        load_workbook(BytesIO(data), read_only=True, data_only=it, keep_links=False).worksheets
        for it in (True, False)
    )
    cells, merges = 0, _merges(data)
    for sheet, formulas in zip(results, written, strict=True):
        file = StringIO()
        writer = csv.writer(file, lineterminator="\n")
        merged = _MergedCells(merges[sheet.title])
        for it in (sheet, formulas):
            it.reset_dimensions()  # Some tools state them wrongly.
        rows = zip(sheet.iter_rows(), formulas.iter_rows(), strict=True)
        for number, (row, written_row) in enumerate(rows, 1):
            cells += len(row)
            if cells > MAX_CELLS or number > _EXCELS_LAST_ROW:
                raise Refusal(f"The workbook has too many cells: the limit is {MAX_CELLS:,}.")
            # A formula that was saved without its result must not pass for a blank.
            shown = (
                formula if (it.value, it.data_type, formula.data_type) == _UNWORKED else it
                for it, formula in zip(row, written_row, strict=True)
            )
            writer.writerow(merged.filled(number, [_text(it.value) for it in shown]))
        yield sheet.title, file.getvalue().rstrip(",\n"), sheet.sheet_state != "visible"


def _merges(data: bytes) -> dict[str, dict[tuple[int, int], int]]:
    """The last row of each merged cell, by its sheet and then by its first row and column.

    openpyxl skips them in a workbook that it opens only for reading.
    """
    reader = ExcelReader(BytesIO(data), read_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    return {
        sheet.name: {
            coordinate_to_tuple(first.decode()): coordinate_to_tuple(last.decode())[0]
            for first, last in _MERGED.findall(reader.archive.read(part.target))
        }
        for sheet, part in reader.parser.find_sheets()
        if part.target in reader.valid_files
    }


class _MergedCells:
    """A cell that is merged down several rows holds for each, but is stored only in the first."""

    def __init__(self, last_rows: dict[tuple[int, int], int]) -> None:
        self._last_rows = last_rows
        self._open: dict[int, tuple[int, str]] = {}
        """The last row and the text of each merged cell that has reached this far, by column."""
        self._names = 0
        """The column of the names, once its heading has been seen."""

    def filled(self, number: int, texts: list[str]) -> list[str]:
        if not (self._last_rows and any(texts)):
            return texts
        self._open = {column: it for column, it in self._open.items() if it[0] >= number}
        above = {column: text for column, (_, text) in self._open.items()}
        for column, text in enumerate(texts, 1):
            if text and (number, column) in self._last_rows:
                self._open[column] = self._last_rows[number, column], text
            if _HEADS_THE_NAMES.fullmatch(text):
                self._names = column
        name = above.get(self._names)
        if name and not _HEADS_THE_NAMES.fullmatch(name):
            return texts  # A second row of one character must not become another.
        texts = texts + [""] * (max(above, default=0) - len(texts))
        return [text or above.get(column, "") for column, text in enumerate(texts, 1)]


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).upper() if isinstance(value, bool) else str(value)
