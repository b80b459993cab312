"""What a cell says: its value, and the words round the value that the sheet has no place for."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from fightcard.core.typed.notation import parse_dice
from fightcard.errors import Refusal
from fightcard.formats.spreadsheets.cells import BLANKS
from fightcard.formats.spreadsheets.columns import DETAILS, NAME, Column, Holds
from fightcard.formats.spreadsheets.things import LEVEL_WORD, things_in

LONGEST_CELL = 10_000
"""The most characters in a cell that is not plain text, such as a list of maneuvers."""
DICE = r"\d{0,9}d\d{1,9}(?:\s?[-+]\s?\d{0,9}d?\d{1,9})*"
ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5, "VI": 6}
COST = r"(?i:\d+ ?(?:points?|pts|cp)\b)"

_TICKS = ("x", "✓", "✔")
_AMOUNT = rf"{DICE}|[-+−]?\d+(?:[.,'’]\d+| \d{{3}}\b)?(?:e\+?\d+)?"
_NUMBER = re.compile(
    rf"""(?P<open>[(\[]\s*)?
    (?P<level>{LEVEL_WORD}|[x×]\s*)?
    (?P<amount>(?-x:{_AMOUNT})|(?-i:{"|".join(ROMAN)})\b)
    (?:\s*(?:/|of|out\ of|[(\[,]\s*(?:of|max|maximum)[.:]?)\s*(?P<full>(?-x:{_AMOUNT}))
       (?:\s*[)\]])?)?
    (?P<rest>(?(open).*|(?:\s*[(\[].*|\s+[^\W\d]\D*(?:[(\[].*)?|(?:\s+[-+−]\d+)+|[.*†])?))""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_THE_OTHER_AMOUNT = r"""(?ix)\((?=\D*(\d+)\D*$)(?:\d+\ )?
    (?:(?P<is_full>max|maximum|total)|left|remaining|now|current(?:ly)?)(?::?\ \d+)?\)"""
_RATING = r"(?i)\b(?:rating|ar)\W{0,3}(\d+)"
_COUNTED_IN_POINTS = ("armour", "health", "energy")
"""BESM buys these by the Level, but a sheet holds the points that the Levels give."""
_COUNTED_IN_LEVELS = ("extra_attacks", "extra_defences", "rerolls")
"""BESM prints what these cost beside their Level."""


@dataclass(frozen=True, slots=True)
class Value:
    data: object
    """Unchecked, for the sheet. Nothing if the cell is as good as blank."""
    left: str | None = None
    """What is left, such as the 60 of `60 / 75`."""
    remarks: Sequence[str] = ()
    """The parts of the cell that were not used, such as the `(+2)` of `4 (+2)`."""


def value_of(column: Column, cell: str) -> Value:
    if column.path == NAME or column.path[0] == DETAILS:
        return Value(cell or None)
    plain = unicodedata.normalize("NFKC", cell)
    if plain.lower() in BLANKS:
        return Value(None)
    if column.holds is not Holds.TEXT and len(cell) > LONGEST_CELL:
        raise Refusal(f"This is too long: the limit is {LONGEST_CELL:,} characters.")
    says_none = plain.lower() == "none"
    match column.holds:
        case Holds.NUMBER:
            return Value(None) if says_none else _number(column, plain)
        case Holds.DICE:
            return _dice(plain)
        case Holds.YES_OR_NO:
            return Value(True if plain.lower() in _TICKS else plain.lower())
        case Holds.NAMES:
            return Value([] if says_none else _names(cell))
        case Holds.THINGS if column.thing:
            things, remarks = ([], []) if says_none else things_in(cell, column.thing)
            return Value(things, remarks=remarks)
    return Value(cell)


def _number(column: Column, text: str) -> Value:
    """`4`, `4 (+2)`, `Level 2` or `60 / 75`. Anything else is left for the sheet to refuse."""
    if re.match(r"=[^\W\d]|=.*[-+*/]", text):
        raise Refusal("This is a formula without its result. Write the number.")
    if column.key in _COUNTED_IN_LEVELS and re.match(rf"\W*{COST}", text):
        return _level_after_its_cost(text)
    found = _NUMBER.fullmatch(text)
    if found is None:
        return Value(text.lower())
    amount, rest = found["amount"], found["rest"].strip()
    remarks = [rest.strip("])," if found["open"] else "").strip()]
    if re.fullmatch(DICE, amount, re.IGNORECASE):
        total = re.fullmatch(r"[(\[](\d+)[)\]]", rest)
        return Value(total[1], remarks=[amount]) if total and not column.is_rating else _dice(text)
    if re.match(LEVEL_WORD, found["level"] or "") and column.key in _COUNTED_IN_POINTS:
        if rating := re.search(_RATING, rest):
            return Value(rating[1], remarks=[text[: text.index(rating[0])]])
        raise Refusal(f"This is a Level. Write the points of {column.label} that it gives.")
    if other := re.fullmatch(_THE_OTHER_AMOUNT, rest):
        left, full = (amount, other[1]) if other["is_full"] else (other[1], amount)
        return Value(_digits(full), _digits(left))
    if found["full"]:
        return Value(_digits(found["full"]), _digits(amount), remarks)
    return Value(_digits(amount), remarks=remarks)


def _level_after_its_cost(text: str) -> Value:
    level = re.search(rf"\b{LEVEL_WORD}(\d+)", text)
    if level is None:
        raise Refusal("These are the Points that it costs. Write its Level.")
    return Value(level[1], remarks=[text[: level.start()].strip(" (:,"), text[level.end() :]])


def _digits(text: str) -> str:
    if re.fullmatch(r"[1-9]\d{0,2}[.,]000", text):
        raise Refusal(f"“{text}” could be {text[:-4]} or {text[:-4]}000. Write just the digits.")
    if re.fullmatch(r"[1-9]\d{0,2}[.,' ’]\d{3}", text):
        return text[:-4] + text[-3:]
    if re.fullmatch(r"\d(?:[.,]\d{1,20})?[eE]\+?0*\d", text):
        return f"{Decimal(text.replace(',', '.')):f}"
    return str(ROMAN.get(text) or re.sub(r"^(\d+),(0+)$", r"\1", text))


def _dice(text: str) -> Value:
    """The one roll in `Club 2d6` or `7 (2d6) slashing`, unless the words change the roll."""
    rolls = list(re.finditer(rf"(?i)\b{DICE}\b", text))
    if len(rolls) == 1:
        before, after = text[: rolls[0].start()], text[rolls[0].end() :]
        if not re.match(r"\s*[-+*/×!]|\s*x\s*\d", after) and not re.search(r"[-+*×]\s*$", before):
            with suppress(Refusal):
                parse_dice(" ".join([rolls[0][0], *re.findall(r"[^\W\d]{2,}", before + after)]))
                return Value(rolls[0][0], remarks=[before.strip(), after.strip()])
    if not rolls and (flat := re.fullmatch(r"(\d+)((?:\s*\(|\s+)[^\W\d]\D+)", text)):
        parse_dice(text)
        return Value(flat[1], remarks=[flat[2].strip()])
    return Value(text)


def _names(cell: str) -> list[str]:
    separated = cell if '"' in cell else re.sub(r"[;/\n]| and | & ", ",", cell)
    [names] = csv.reader([" ".join(separated.split())], skipinitialspace=True)
    return [name for name in names if name.strip()]
