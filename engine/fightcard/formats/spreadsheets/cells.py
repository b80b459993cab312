"""One cell: from what people type to what a sheet holds, and back."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from io import StringIO
from typing import Literal, get_args, get_origin

from pydantic import BaseModel

from fightcard.core.lenient import meant
from fightcard.errors import Refusal
from fightcard.formats.spreadsheets.columns import DETAILS, NAME, Column, Holds, bare

LONGEST_LIST = 10_000
"""The most characters in a cell that lists maneuvers, weapons or the like."""

_BOM = "\ufeff"
"""Without it, Excel reads UTF-8 as a legacy code page."""
_NOTHING = ("", "-", "–", "—", "n/a", "na", "#n/a", "null")
_TICKS = ("x", "✓", "✔")
# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_FORMULA = r"""[\s"]*[-=+@－＝＋＠']"""
_MISTAKEN_FOR_A_VALUE = r"(?i:true|false|(?![1-9]\d{0,8}\Z)\d[\d\s.,:/e%+-]*)\Z"
_THING = r'\s*+(?:"((?:[^"]|"")*+)"|([^;,(]*+))\s*+(?:\(([^()]*+)\))?\s*+(?:[;,]|\Z)'
_LEVEL = r"(?i)(?:^|\s)(?:(?:level|lvl|lv|l)\.?\s*)?([-+]?\d+)$"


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


def value_of(column: Column, cell: str) -> object:
    """Unchecked data for the sheet; nothing if the cell is as good as blank."""
    plain = unicodedata.normalize("NFKC", cell).lower()
    is_free_text = column.path == NAME or column.path[0] == DETAILS
    if not cell or (plain in _NOTHING and not is_free_text):
        return None
    if column.holds in (Holds.NAMES, Holds.THINGS) and len(cell) > LONGEST_LIST:
        raise Refusal(f"This list is too long: the limit is {LONGEST_LIST:,} characters.")
    match column.holds:
        case Holds.NUMBER:
            return None if plain == "none" else _number(plain)
        case Holds.YES_OR_NO:
            return True if plain in _TICKS else plain
        case Holds.NAMES:
            return [] if plain == "none" else _names(cell)
        case Holds.THINGS if column.thing:
            return [] if plain == "none" else list(_things(column.thing, cell))
    return cell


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


def _number(text: str) -> str:
    if re.fullmatch(r"[1-9]\d{0,2}[.,]000", text):
        raise Refusal(f"“{text}” could be {text[:-4]} or {text[:-4]}000. Write just the digits.")
    if re.fullmatch(r"[1-9]\d{0,2}[.,' ’]\d{3}", text):
        return text[:-4] + text[-3:]
    if re.fullmatch(r"\d(?:[.,]\d{1,20})?e\+?0*\d", text):
        return f"{Decimal(text.replace(',', '.')):f}"
    return re.sub(r"^(\d+),(0+)$", r"\1", text)


def _names(cell: str) -> list[str]:
    separated = cell if '"' in cell else re.sub(r"[;/\n]| and | & ", ",", cell)
    [names] = csv.reader([" ".join(separated.split())], skipinitialspace=True)
    return [name for name in names if name.strip()]


def _things(model: type[BaseModel], cell: str) -> Iterator[dict[str, object]]:
    """`Light pistol (Level 3, ranged); Katana 5`: each is a name, a number and perhaps a choice."""
    kinds = {key: bare(field.annotation) for key, field in model.model_fields.items()}
    number = next(key for key, kind in kinds.items() if kind is int)
    choices = {
        choice: key
        for key, kind in kinds.items()
        if get_origin(kind) is Literal
        for choice in get_args(kind)
    }
    rest = cell.replace("\n", ";")
    while rest:
        found = re.match(_THING, rest)
        if found is None:
            raise Refusal(f"Write each as its name and its {number}, such as “Katana (5)”.")
        rest, thing = rest[found.end() :], dict[str, object]()
        name = (found[2] or "").strip() if found[1] is None else found[1].replace('""', '"')
        for note in re.split("[,;]", found[3]) if found[3] else ():
            if level := re.search(_LEVEL, note := note.strip()):
                thing[number], note = level[1], note[: level.start()]
            if choice := meant(note, choices):
                thing[choices[choice]] = choice
            elif note:
                name = f"{name} ({note})"
        if number not in thing and (level := re.search(_LEVEL, name)):
            thing[number], name = level[1], name[: level.start()]
        if name or thing:
            yield thing | ({"name": name} if name else {})


def _thing_text(thing: Mapping[str, object]) -> str:
    notes = ", ".join(str(value) for key, value in thing.items() if key != "name")
    return f"{_quoted(str(thing['name']))} ({notes})"


def _quoted(name: str) -> str:
    is_plain = not re.search(r'[,;/"()&]| and ', name) and name.lower() not in (*_NOTHING, "none")
    return name if is_plain else '"' + name.replace('"', '""') + '"'
