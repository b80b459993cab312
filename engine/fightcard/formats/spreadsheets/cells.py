"""Writing a cell so that no spreadsheet changes it, and taking that guard off again."""

import csv
import re
from collections.abc import Iterable, Mapping
from io import StringIO

BLANKS = ("", "-", "–", "—", "n/a", "na", "#n/a", "null")
"""What people write in a cell that holds nothing."""

_BOM = "\ufeff"
"""The byte order mark. Without it, Excel reads UTF-8 as a legacy code page."""
# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_FORMULA = r"""[\s"]*[-=+@－＝＋＠']"""
_MISTAKEN_FOR_A_VALUE = r"(?i:true|false|(?![1-9]\d{0,8}\Z)\d[\d\s.,:/e%+-]*)\Z"


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """A file that spreadsheets open as it is meant. Its text must be free of formulas already."""
    file = StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return _BOM + file.getvalue()


def guarded(text: str) -> str:
    """Text that no spreadsheet takes for a formula, a number or a date."""
    return f"'{text}" if re.match(_MISTAKEN_FOR_A_VALUE, text) else without_formulas(text)


def without_formulas(text: str) -> str:
    return re.sub(rf"(?:^|(?<=;))(?={_FORMULA})", "'", text)


def unguarded(text: str) -> str:
    if as_text := re.fullmatch(r'="([^"]*)"', text):
        return as_text[1]
    return re.sub(rf"(?:^|(?<=;))'(?={_FORMULA})|^'(?={_MISTAKEN_FOR_A_VALUE})", "", text)


def cell_of(value: object) -> object:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case list() if value and isinstance(value[0], dict):
            return guarded("; ".join(map(_thing_text, value)))
        case list():
            return guarded(", ".join(map(_quoted, value))) or "none"
    return guarded(value) if isinstance(value, str) else value


def _thing_text(thing: Mapping[str, object]) -> str:
    """A named thing as a cell's text, such as `Bow (level 4, kind ranged)`."""
    notes = ", ".join(f"{key} {value}" for key, value in thing.items() if key != "name")
    return f"{_quoted(str(thing['name']))} ({notes})"


def _quoted(name: str) -> str:
    is_plain = not re.search(r'[,;/"()[\]&]| and ', name) and name.lower() not in (*BLANKS, "none")
    return name if is_plain else '"' + name.replace('"', '""') + '"'
