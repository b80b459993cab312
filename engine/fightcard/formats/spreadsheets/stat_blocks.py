"""Stat blocks: where one character ends and the next begins."""

import re
from dataclasses import dataclass, field, replace

from fightcard.core.facts import isolated
from fightcard.core.models import MAX_NAME
from fightcard.errors import Refusal
from fightcard.formats.spreadsheets.columns import NAME, Columns, Holds
from fightcard.formats.spreadsheets.entries import MAX_COLUMNS, Entries, Entry
from fightcard.formats.spreadsheets.stat_lines import Item, read_line

MAX_LETTERS = 100_000

_UNNAMED = "Unnamed"
_LONGEST_LINE = 2_000
_MARKUP = r"(?i)^[\s>#•·*-]+|\*\*|__|`|\[/?(?:b|i|u|list|quote|code|\*)\]"
_SENTENCE = r"(?:\S+\s+){3,}\S+[.!?]"


@dataclass(slots=True)
class _Block:
    line: int
    name: str = ""
    items: dict[str, tuple[int, Item]] = field(default_factory=dict)
    """By heading, each with its line."""

    def entry(self) -> Entry:
        cells = {heading: item.value for heading, (_, item) in self.items.items()}
        lines = {heading: line for heading, (line, _) in self.items.items()}
        name = self.name or _UNNAMED
        return Entry(f"Line {self.line}", {"Name": name} | cells, {"Name": self.line} | lines)


def block_entries(text: str, columns: Columns) -> Entries:
    if len(text) > MAX_LETTERS:
        raise Refusal(f"No table was found, and stat blocks can have {MAX_LETTERS:,} letters.")
    blocks, skipped, starts_paragraph = [_Block(1)], [], True
    maybe_name: tuple[int, str] | None = None
    for number, raw in enumerate(text.split("\n"), 1):
        plain = re.sub(_MARKUP, "", raw[:_LONGEST_LINE]).strip()
        if not plain:
            starts_paragraph = True
            continue
        line, block = read_line(plain, columns), blocks[-1]
        # "Goblin 2" may be a name or a Style. It is a name if it comes first.
        is_unclear = len(line.items) == 1 and not line.known and not re.search("[=:]", plain)
        comes_first = starts_paragraph and not (block.name and not block.items)
        if line.items and not (is_unclear and comes_first):
            blocks += [_Block(number, line.name)] if line.name else []
            for item in line.items:
                _add(blocks, number, item, maybe_name)
            pieces = (isolated(it[:40]) for it in line.leftovers)
            skipped += [f"Line {number}: “{it}” was not understood." for it in pieces]
        elif len(plain) <= MAX_NAME and not re.fullmatch(_SENTENCE, plain):
            blocks.append(_Block(number, plain.rstrip(":")))
        maybe_name = (number, plain) if is_unclear and not comes_first else None
        starts_paragraph = False
    entries = [block.entry() for block in blocks if block.items]
    headings = dict.fromkeys(heading for it in entries for heading in it.cells)
    if len(headings) > MAX_COLUMNS:
        raise Refusal(f"Stat blocks can have at most {MAX_COLUMNS} different labels.")
    return Entries(list(headings), entries, skipped)


def _add(blocks: list[_Block], line: int, item: Item, maybe_name: tuple[int, str] | None) -> None:
    block = blocks[-1]
    if item.column and item.column.path == NAME:
        if block.name:
            blocks.append(block := _Block(line))
        block.name = item.value
        return
    earlier = block.items.get(item.heading)
    if earlier and item.column and item.column.holds is Holds.THINGS:
        item = replace(item, value=f"{earlier[1].value}; {item.value}")
    elif earlier:
        # A heading that comes again starts another character.
        if maybe_name:
            block.items = {key: it for key, it in block.items.items() if it[0] != maybe_name[0]}
        blocks.append(block := _Block(*maybe_name) if maybe_name else _Block(line))
    block.items[item.heading] = line, item
