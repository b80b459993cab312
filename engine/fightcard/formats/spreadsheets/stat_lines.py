"""One line of a stat block: perhaps a name, and items such as `CV=6`, `STR 2`, `1 Extra Attack`."""

import re
from dataclasses import dataclass, field

from fightcard.core.lenient import meant
from fightcard.core.models import MAX_NAME
from fightcard.formats.spreadsheets.columns import Column, Columns, Holds

_VALUE = r"[-+]?(?:\d*[dD]\d+|\d+)(?:[-+]\d*[dD]?\d+)*"
_PAIR = rf"([^\W\d][^\d=:]{{0,{MAX_NAME}}}?)(?:[=:]\s*|\s|(?=\d))\(?({_VALUE})\)?(?:\s+|\.?$)"
_BETWEEN_ITEMS = r"(?:[;|•·\t]|,(?!\d{3}\b)|\s/\s)(?![^()]{0,80}\))"
_AFTER_A_NAME = r"[:;,|\t]|\s[-–—]\s|\s\("
_SUBHEADINGS = ("attributes", "skills", "derived", "derived values")


@dataclass(frozen=True, slots=True)
class Item:
    label: str
    value: str
    column: Column | None

    @property
    def heading(self) -> str:
        return self.column.label if self.column else self.label


@dataclass(slots=True)
class Line:
    name: str = ""
    items: list[Item] = field(default_factory=list)
    leftovers: list[str] = field(default_factory=list)
    """The pieces that are not items."""

    @property
    def known(self) -> int:
        return sum(item.column is not None for item in self.items)


def read_line(text: str, columns: Columns) -> Line:
    """A name may come first, as in `Detective: CV 6` and `Detective CV=6; HP=45`."""
    if (gap := re.search(_AFTER_A_NAME, text)) and gap.start() <= MAX_NAME:
        name, rest = text[: gap.start()].strip(), text[gap.end() :]
        if _could_be_a_name(name, gap[0], columns):
            line = _split(rest.replace(")", ";", 1) if "(" in gap[0] else rest, columns)
            if line.known:
                line.name = "" if _is_subheading(name, columns) else name
                return line
    line = _split(text, columns)
    if line.known and not (first := line.items[0]).column:
        name, _, label = first.label.rpartition(" ")
        if name and (column := columns.match(label)):
            line.name, line.items[0] = name, Item(label, first.value, column)
    return line


def _could_be_a_name(text: str, gap: str, columns: Columns) -> bool:
    """`Goblin 2: HP 9` starts with a name, while `Fists 4, Hax 2` does not."""
    line = _split(text, columns)
    return not (columns.match(text) or line.known or (line.items and gap in ";,|\t"))


def _is_subheading(word: str, columns: Columns) -> bool:
    system = columns.system
    words = (*_SUBHEADINGS, *system.sheet.model_fields, *system.edition.model_fields)
    return meant(word, words) is not None


def _split(text: str, columns: Columns) -> Line:
    line = Line()
    for piece in filter(None, map(str.strip, re.split(_BETWEEN_ITEMS, text))):
        found = [Item(*pair, columns.match(pair[0])) for pair in _pairs(piece, columns)]
        last = line.items[-1] if line.items else None
        goes_on = last and last.column and last.column.holds is not Holds.NUMBER
        if last and goes_on and not any(it.column for it in found) and not re.search("[=:]", piece):
            line.items[-1] = Item(last.label, f"{last.value}, {piece}", last.column)
        elif found:
            line.items += found
        else:
            line.leftovers.append(piece)
    return line


def _pairs(piece: str, columns: Columns) -> list[tuple[str, str]]:
    """Each label with its value."""
    label, *rest = (it.strip() for it in re.split("[=:]", piece, maxsplit=1))
    column = columns.match(label)
    takes_words = rest and column and column.holds is not Holds.NUMBER
    if not takes_words and (run := _run(piece)):
        return run
    if rest:
        return [(label, rest[0])] if rest[0] and len(label) <= MAX_NAME else []
    if counted := re.fullmatch(r"\+?(\d+)\s*x?\s+(\D{1,60}?)\.?", piece):
        return [(counted[2], counted[1])]
    if (words := piece.split(maxsplit=1))[1:] and columns.match(words[0]):
        return [(words[0], words[1])]
    # The label may come last, as the BESM post has it: a blaster pistol (Level 4 Weapon).
    if (noted := re.fullmatch(r"(.+\d) (\w+)\)", piece)) and columns.match(noted[2]):
        return [(noted[2], f"{noted[1]})")]
    return [(piece, "1")] if column and _needs_no_value(column) else []


def _run(piece: str) -> list[tuple[str, str]]:
    """`STR 2 DEX 3`, provided that the piece holds nothing else."""
    pairs = []
    while found := re.match(_PAIR, piece):
        pairs.append((found[1].strip(" -–—("), found[2]))
        piece = piece[found.end() :]
    return [] if piece else pairs


def _needs_no_value(column: Column) -> bool:
    """`NPC` says yes, and `Extra Attack` counts one."""
    is_count = column.holds is Holds.NUMBER and column.label.endswith("s")
    return is_count or column.holds is Holds.YES_OR_NO
