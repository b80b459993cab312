"""Stat blocks: a name, and then items such as `CV=6`, `STR 2` and `1 Extra Attack`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from fightcard.core.models import MAX_NAME
from fightcard.errors import Refusal
from fightcard.formats.spreadsheets.columns import NAME, Column, Columns, Holds
from fightcard.formats.spreadsheets.entries import MAX_COLUMNS, Entries, Entry

_UNNAMED = "Unnamed"
_LONGEST_LINE = 2_000
_MARKUP = r"(?i)^[\s>#•·*-]+|\*\*|__|`|\[/?(?:b|i|u|list|quote|code|\*)\]"
_VALUE = r"[-+]?(?:\d*[dD]\d+|\d+)(?:[-+]\d*[dD]?\d+)*"
_PAIR = rf"([^\W\d][^\d=:]*?)(?:\s*[=:]\s*|\s+|(?=\d))\(?({_VALUE})\)?(?:\s+|\.?$)"
_BETWEEN_ITEMS = r"(?:[;|•·\t]|,\s|\s/\s)(?![^()]*\))"
_AFTER_A_NAME = r":\s|\s[-–—]\s|\s\("


@dataclass(frozen=True, slots=True)
class _Item:
    label: str
    value: str
    column: Column | None


@dataclass(slots=True)
class _Block:
    line: int
    name: str = ""
    items: dict[str, tuple[int, _Item]] = field(default_factory=dict)


def block_entries(text: str, columns: Columns) -> Entries:
    blocks, starts_paragraph = [_Block(1)], True
    maybe_name: tuple[int, str] | None = None
    for number, raw in enumerate(text.split("\n"), 1):
        line = re.sub(_MARKUP, "", raw[:_LONGEST_LINE]).strip()
        if not line:
            starts_paragraph = True
            continue
        name, items = _read_line(line, columns)
        # "Goblin 2" may be a name or a Style. It is a name if it comes first.
        is_unclear = len(items) == 1 and not items[0].column and not re.search("[=:]", line)
        is_awaited = blocks[-1].name and not blocks[-1].items
        if not items or (is_unclear and starts_paragraph and not is_awaited):
            name, items = line.rstrip(":") if len(line) <= MAX_NAME else "", []
        if name:
            blocks.append(_Block(number, name))
        for item in items:
            _add(blocks, number, item, maybe_name)
        maybe_name = (number, line) if is_unclear and items else None
        starts_paragraph = False
    return _entries([block for block in blocks if block.items])


def _add(blocks: list[_Block], line: int, item: _Item, maybe_name: tuple[int, str] | None) -> None:
    block, heading = blocks[-1], item.column.label if item.column else item.label
    if item.column and item.column.path == NAME:
        if block.name:
            blocks.append(block := _Block(line))
        block.name = item.value
        return
    if heading in block.items:
        # A heading that comes again starts another character.
        if maybe_name:
            block.items = {key: it for key, it in block.items.items() if it[0] != maybe_name[0]}
        blocks.append(block := _Block(*maybe_name) if maybe_name else _Block(line))
    block.items[heading] = line, item


def _read_line(line: str, columns: Columns) -> tuple[str, list[_Item]]:
    """Its items, and any name before them, as in `Detective: CV 6, HP 45`."""
    if (gap := re.search(_AFTER_A_NAME, line)) and gap.start() <= MAX_NAME:
        name, rest = line[: gap.start()], line[gap.end() :]
        if not (columns.match(name) or any(it.column for it in _items(name, columns))):
            items = _items(rest.replace(")", ";", 1) if "(" in gap[0] else rest, columns)
            if any(item.column for item in items):
                return name, items
    return "", _items(line, columns)


def _items(text: str, columns: Columns) -> list[_Item]:
    items: list[_Item] = []
    for piece in filter(None, map(str.strip, re.split(_BETWEEN_ITEMS, text))):
        found = [_Item(*pair, columns.match(pair[0])) for pair in _pairs(piece, columns)]
        last = items[-1] if items else None
        goes_on = last and last.column and last.column.holds is not Holds.NUMBER
        if last and goes_on and not any(it.column for it in found) and not re.search("[=:]", piece):
            items[-1] = _Item(last.label, f"{last.value}, {piece}", last.column)
        else:
            items += found
    return items


def _pairs(piece: str, columns: Columns) -> Iterator[tuple[str, str]]:
    label, *rest = (it.strip() for it in re.split("[=:]", piece, maxsplit=1))
    column = columns.match(label)
    run = list(re.finditer(_PAIR, piece)) if len(piece) <= 4 * MAX_NAME else []
    is_run = run and sum(len(it[0]) for it in run) == len(piece)
    if rest and (not is_run or (column and column.holds is not Holds.NUMBER)):
        if rest[0] and len(label) <= MAX_NAME:
            yield label, rest[0]
    elif is_run:
        yield from ((it[1].strip(" -–—"), it[2]) for it in run)
    elif counted := re.fullmatch(r"\+?(\d+)\s*x?\s+(\D{1,60}?)\.?", piece):
        yield counted[2], counted[1]
    elif (words := piece.split(maxsplit=1))[1:] and columns.match(words[0]):
        yield words[0], words[1]
    elif column and _needs_no_value(column):
        yield piece, "1"


def _needs_no_value(column: Column) -> bool:
    """`NPC` says yes, and `Extra Attack` counts one."""
    is_count = column.holds is Holds.NUMBER and column.label.endswith("s")
    return is_count or column.holds is Holds.YES_OR_NO


def _entries(blocks: list[_Block]) -> Entries:
    headings = dict.fromkeys(["Name", *(heading for it in blocks for heading in it.items)])
    if len(headings) > MAX_COLUMNS:
        raise Refusal(f"Stat blocks can have at most {MAX_COLUMNS} different labels.")
    entries = [
        Entry(
            f"Line {it.line}",
            {"Name": it.name or _UNNAMED}
            | {key: item.value for key, (_, item) in it.items.items()},
            {"Name": it.line} | {key: line for key, (line, _) in it.items.items()},
        )
        for it in blocks
    ]
    return Entries(list(headings), entries)
