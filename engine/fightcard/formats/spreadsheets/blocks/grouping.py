"""Where one character ends and the next begins, and what each part of a block becomes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from fightcard.core.typed.pieces import Piece, Use
from fightcard.errors import Refusal
from fightcard.formats.spreadsheets.blocks.grids import all_parts
from fightcard.formats.spreadsheets.blocks.names import DOUBTFUL, NO_NAME, is_heading, likeliest
from fightcard.formats.spreadsheets.blocks.parts import Kind, Part, lines_of, markup_in
from fightcard.formats.spreadsheets.columns import NAME, NOTES, Columns, Holds
from fightcard.formats.spreadsheets.entries import Cell, Corrections, Entries, Entry, Role

MAX_LETTERS = 500_000

_UNNAMED = "Unnamed"
_PARTS_LOOKED_AT = 20


@dataclass(slots=True)
class _Block:
    start: int
    """The index of its first part."""
    name: Part | None = None
    seen: set[str] = field(default_factory=set)
    """The headings of its items."""
    fields: set[str] = field(default_factory=set)
    """The fields of the block's vital items."""
    has_sections: bool = False


def block_entries(text: str, columns: Columns, corrections: Corrections) -> Entries:
    if len(text) > MAX_LETTERS:
        raise Refusal(f"No table was found, and stat blocks can have {MAX_LETTERS:,} letters.")
    roles, found = corrections.roles, all_parts(list(lines_of(text)), columns)
    parts = [_as_told(it, corrections, columns) for it in found]
    blocks = _Grouper(parts, columns, roles).blocks()
    entries, others = [], list(markup_in(text))
    for block, after in pairwise([*blocks, _Block(len(parts))]):
        entry = _entry(parts[block.start : after.start], block.name, columns, roles, others)
        entries += [entry] if entry else []
    known = {it.heading: it.column for it in parts if it.kind is Kind.ITEM}
    known["Name"] = columns.by_key("name")
    headings = {heading: known[heading] for it in entries for heading in it.cells}
    unnamed = (parts[it.start].line.number for it in blocks if it.name is None)
    remarks = [f"Line {number}: no name was found." for number in unnamed]
    return Entries(headings, entries, others=others, remarks=remarks)


def numbers_in(text: str, columns: Columns) -> int:
    """How many of a character's own numbers a text gives, if it is read as stat blocks."""
    return sum(it.column.is_vital for it in all_parts(list(lines_of(text)), columns) if it.column)


def _as_told(part: Part, corrections: Corrections, columns: Columns) -> Part:
    """The part as a person has said that it is to be read."""
    role = corrections.roles.get(part.span.start)
    if role is None:
        key = corrections.columns.get(part.label) if part.column is None else None
        return replace(part, column=columns.by_key(key)) if key else part
    column = columns.by_key(role)
    if column is None or column.path == NOTES:
        return Part(Kind.LINE, part.span, part.line, label_apart=part.label_apart)
    words = part.span.words
    if column.holds is Holds.NUMBER:
        words = part.value or re.sub(r"^\D*", "", words)
    return replace(part, kind=Kind.ITEM, value=part.value if part.column else words, column=column)


class _Grouper:
    """A name alone does not start a character, since it may be a heading: the numbers decide."""

    def __init__(self, parts: Sequence[Part], columns: Columns, roles: Mapping[int, str]) -> None:
        self.parts, self.columns, self.roles = parts, columns, roles
        self.index = {it.span.start: index for index, it in enumerate(parts)}
        self.found = list[_Block]()
        self.gaps: list[list[Part]] = [[]]
        """The runs of possible names since the last one that was taken, parted by items."""

    def blocks(self) -> list[_Block]:
        for index, part in enumerate(self.parts):
            role = self.roles.get(part.span.start)
            if role == Role.CHARACTER:
                self._begin(index, part, index)
            elif part.column and part.column.path == NAME:
                self._take_name(index, part)
            elif self._is_solid(index):
                self._take_item(index, part)
            elif role is None:
                self.gaps[-1].append(part)
        if not self.found and (name := likeliest(self.gaps[-1][:1], self.columns)):
            self._begin(0, name[1], 0)
        return self.found

    def _is_solid(self, index: int) -> bool:
        """Whether it is surely an item. `Goblin 2` may be a name, or a stat called Goblin."""
        part = self.parts[index]
        if part.kind is not Kind.ITEM or part.column:
            return part.kind is Kind.ITEM
        if part.span != part.line.span or re.search("[=:]", part.span.text):
            return True
        after = self.parts[index + 1] if index + 1 < len(self.parts) else None
        is_named = index > 0 and self.parts[index - 1].kind is Kind.LINE
        may_be_name = after and (after.column or (part.opens_paragraph > after.opens_paragraph))
        return self.columns.takes_own_ratings and (is_named or not may_be_name)

    def _take_name(self, index: int, part: Part) -> None:
        block = self.found[-1] if self.found else None
        if block and (block.name is None or not (block.fields or block.name.column)):
            block.name = part
            return
        start = index  # `Player: Sam` may stand over `Name: Ann`.
        while start and not self.parts[start].opens_paragraph and self._is_detail(start - 1):
            start -= 1
        self._begin(start if self.parts[start].opens_paragraph else index, part, index)

    def _is_detail(self, index: int) -> bool:
        column = self.parts[index].column
        return column is not None and column.holds is Holds.TEXT and column.path != NAME

    def _take_item(self, index: int, part: Part) -> None:
        if not self.found:
            name = likeliest(self.gaps[-1], self.columns)
            if name and name[0] > NO_NAME:
                self._begin(self.index[name[1].span.start], name[1], index)
            else:
                self._begin(index, None, index)
        elif name_of_next := self._name_of_next(part):
            self._begin(self.index[name_of_next.span.start], name_of_next, index)
        elif self._starts_unnamed(index):
            self._begin(index, None, index)
        block = self.found[-1]
        block.has_sections |= any(is_heading(it, self.columns) for it in self.gaps[-1])
        self._note(block, index)
        if self._counts(part):
            self.gaps = [[]]
        elif self.gaps[-1]:
            self.gaps = [*self.gaps[-8:], []]

    def _counts(self, part: Part) -> bool:
        return part.column.is_vital if part.column else self.columns.takes_own_ratings

    def _name_of_next(self, part: Part) -> Part | None:
        """The name of a new character, if this item belongs to one."""
        block, repeats = self.found[-1], part.heading in self.found[-1].seen
        gaps = self.gaps if self._counts(part) else self.gaps[-1:]
        names = [it for gap in reversed(gaps) if (it := likeliest(gap, self.columns))]
        score, name = next((it for it in names if it[0] >= 0), names[0] if names else (0, None))
        repeats &= part.span.start not in self.roles
        if name is None:
            return None
        if self._counts(part) and repeats:
            is_modifier = re.match(r"[-+−]", part.value)
            return name if score > (DOUBTFUL if is_modifier else NO_NAME) else None
        is_apart = name.opens_paragraph or name.line.stands_out or name.kind is Kind.LEAD
        if self._counts(part):
            is_alike = _field(part) in block.fields and name.kind is not Kind.ITEM
            is_section = block.has_sections and not self._repeats_soon(part)
            is_new = score >= 0 and block.fields and (is_apart or is_alike) and not is_section
            return name if is_new else None
        is_listed = part.column and part.column.holds is Holds.THINGS and block.fields
        is_attack = block.has_sections or any(is_heading(it, self.columns) for it in gaps[-1])
        is_new = repeats and score >= 0 and (is_apart or not block.fields)
        return name if is_new and not (is_listed or is_attack) else None

    def _repeats_soon(self, part: Part) -> bool:
        """Whether this run of items has one that the character above has too."""
        index = self.index[part.span.start]
        following = self.parts[index : index + _PARTS_LOOKED_AT]
        run = takewhile(lambda it: it.kind is Kind.ITEM or not it.opens_paragraph, following)
        return any(self._counts(it) and it.heading in self.found[-1].seen for it in run)

    def _starts_unnamed(self, index: int) -> bool:
        """Numbers that come again without a name: a paragraph of them, or two in a row."""
        seen, pair = self.found[-1].seen, self.parts[index : index + 2]
        again = [self._counts(it) and it.heading in seen and it.value[:1].isdigit() for it in pair]
        is_told = pair[0].span.start in self.roles
        return again[0] and not is_told and (pair[0].opens_paragraph or again == [True, True])

    def _begin(self, start: int, name: Part | None, now: int) -> None:
        self.found.append(block := _Block(start, name))
        self.gaps = [[]]
        for index in range(start, now):
            self._note(block, index)

    def _note(self, block: _Block, index: int) -> None:
        if (part := self.parts[index]).kind is Kind.ITEM and part is not block.name:
            block.seen.add(part.heading)
            block.fields |= {_field(part)} if self._counts(part) else set()


def _field(part: Part) -> str:
    return part.column.path[0] if part.column else ""


def _entry(
    parts: Sequence[Part],
    name: Part | None,
    columns: Columns,
    roles: Mapping[int, str],
    others: list[Piece],
) -> Entry | None:
    """What has no place in the character is added to `others`."""
    first = name or parts[0]
    typed = (name.value if name.column else name.span.words.rstrip(":")) if name else _UNNAMED
    cells = {"Name": name.cell(typed) if name else Cell(typed, 0, 0, first.line.number)}
    notes, more = list[Cell](), list[tuple[str, Cell]]()
    # What a person has pointed at comes before what was found.
    for part in sorted(parts, key=lambda it: it.span.start not in roles or not it.column):
        role = roles.get(part.span.start)
        if part is name:
            continue
        if part.kind is Kind.ITEM and part.heading not in cells:
            cells[part.heading] = part.cell(part.value)
        elif part.column and (part.column.holds is Holds.THINGS or part.column.path == NOTES):
            more.append((part.heading, part.cell(part.value)))
        elif part.kind is Kind.ITEM:
            others.append(part.cell("").piece(Use.UNUSED, f"{part.heading} is given already"))
        elif role == Role.NOTES or (role is None and _is_prose(part, columns)):
            notes.append(part.cell(part.span.words))
        else:
            reason = "a heading" if is_heading(part, columns) else ""
            others.append(part.cell("").piece(Use.UNUSED, reason))
    if len(cells) == 1 or not (name or any(re.search(r"\d", it.span.text) for it in parts)):
        return None
    return Entry(f"Line {first.line.number}", cells, notes, more, across="")


def _is_prose(part: Part, columns: Columns) -> bool:
    has_words = re.search(r"[^\W\d]", part.span.text)
    return part.kind is Kind.LINE and bool(has_words) and not is_heading(part, columns)
