"""One line of a stat block: perhaps a name, and items such as `CV=6`, `STR 2`, `1 Extra Attack`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fightcard.core.models import MAX_NAME
from fightcard.core.typed.lenient import letters_of
from fightcard.formats.spreadsheets.blocks.parts import Kind, Line, Part, Span
from fightcard.formats.spreadsheets.columns import NAME, NOTES, Column, Columns, Holds
from fightcard.formats.spreadsheets.things import LEVEL_WORD
from fightcard.formats.spreadsheets.values import COST, DICE, ROMAN

_LONGEST_LINE = 2_000
_NUMBER = rf"(?:(?i:{DICE})|[-+−]?\d+(?:[.,]\d{{3}}\b|\.\d+)?)"
_REMARKS = r"(?:\s*[(\[][^()\[\]]*[)\]])*"
SCORE = rf"{_NUMBER}(?:\s*(?:/|of|out of|, (?i:max(?:imum)?)[.:]?)\s*\d+)?{_REMARKS}"
_VALUE = (
    rf"(?:{COST}|[(\[]{COST}[)\]])(?:[:,]?\s*(?:{LEVEL_WORD}\d+|\({LEVEL_WORD}\d+\)))?{_REMARKS}"
    rf"|(?:{LEVEL_WORD}|(?<![^\W\d])[x×]\s?)?{SCORE}(?:\s+[-+−]\d+)*"
    rf"|[(\[]\s*(?:{LEVEL_WORD}|[x×]|(?=\d+(?!\d|d\d))){_NUMBER}[^()\[\]]*[)\]]{_REMARKS}"
    rf"|(?<=\s)(?:{LEVEL_WORD})?(?:{'|'.join(ROMAN)})(?=\.?$)"
)
_PAIR = re.compile(
    rf"([^\W\d][^\d=:]{{0,{MAX_NAME}}}?)"
    r"(?:\s*[=:→]\s*|\s*\.{2,}\s*|\s+[-–—]\s+|[,;]\s*|\s+|(?=[-+\d(\[]))"
    rf"({_VALUE})(?:[\s/]+|\.?$|(?<=\)):\s*)"
)
_VALUE_FIRST = rf"((?:{LEVEL_WORD})?\+?\d+(?:/\d+)?)(?:\s+(\d+))?\s*[x×]?\s+(\D{{1,60}}?)\.?"
_MAX = r"\ (?i:max(?:imum)?)[.:]?\ \d"
_BETWEEN_ITEMS = re.compile(
    rf"""\([^()]*\) | \[[^\[\]]*\] | "[^"]*"
    | ( [•·] | (?<![:=])[\t|](?![\s|]*(?:[-+(\d]|(?i:level)\b))
      | [,;](?!\d|\ (?i:level)\ \d|{_MAX}) | (?<![^\W\d])[,;](?!\d{{3}}\b|{_MAX})
      | \s[/–—-]\s(?![-+(\d]|d\d|(?i:level|lvl?)\b) | \.\s+(?=[A-Z]) )""",
    re.VERBOSE,
)
_AFTER_A_NAME = r"[:;,|\t]|\s[-–—]\s|\s[(\[]|\.\s"
_NOT_STATS = r"""(?ix)(?:saving\ throws?|saves?|senses|requires|prerequisites?|bonus(?:es)?|hit)
    [:\s](?!\s*points?)"""
"""What follows these looks like the character's own numbers, and is not."""
_TABLE_HEAD = r"(?i)(?:(?:name|attributes?|skills?|stat|level|points|value|cost)\b\W*){2,}"
_WEAPON_LAST = r"(?i)[(\[](?=[^)\]]*\d)[^)\]]*\bweapon\b[^)\]]*[)\]]\.?$"
_QUALIFIER = r"""(?ix)temp\w*\.?|bonus|passive|spell|extra|min\w*|avg\.?|average|base|used|lost
    |(?-i:at|below|under|above|over|to|than|by|when|if)"""
_BOTH_COMBAT_VALUES = r"""(?ix)(?:combat\ values?|cv)[\s:(]+
      (attack\W{1,3}\d+)\W{1,3}(defen[cs]e\W{1,3}\d+)\)?
    | acv\ ?/\ ?dcv[\s:=]+(\d+)\ ?/\ ?(\d+)"""
_CIRCUMSTANCE = r"(?:while|when|if|until|for|against|during)\b"
_LONGEST_UNIT = 3
"""The most words in a unit, as in `HP 30 hit points`."""


def parts_of(line: Line, columns: Columns) -> list[Part]:
    """A name may come first, as in `Detective: CV 6` and `Detective CV=6; HP=45`."""
    span = line.span
    if len(span.text) > _LONGEST_LINE or re.match(_NOT_STATS, span.text):
        return [Part(Kind.LINE, span, line)]
    if re.fullmatch(_TABLE_HEAD, span.text.lstrip("| ")):
        return [Part(Kind.SCRAP, span, line)]
    cutter = _Cutter(line, columns)
    if (both := re.match(_BOTH_COMBAT_VALUES, span.text)) and columns.match("ACV"):
        return [*cutter.combat_values(both), *cutter.cut(span.cut(both.end()))]
    if (gap := re.search(_AFTER_A_NAME, span.text)) and 0 < gap.start() <= MAX_NAME:
        lead, rest = span.cut(0, gap.start()), span.cut(gap.end())
        if gap[0][-1] in "([":
            rest = replace(rest, text=re.sub(r"[)\]](?![^(\[]*[)\]])", ";", rest.text, count=1))
        if cutter.could_lead(lead, gap[0]) and _known(parts := cutter.cut(rest)):
            is_weapon = gap[0][-1] in "([" and _is_thing(parts[0])
            if not is_weapon and not _is_prose(parts):
                return [Part(Kind.LEAD, lead, line), *parts]
    parts = cutter.cut(span)
    if parts and parts[0].kind is Kind.ITEM and not parts[0].column:
        parts[:1] = cutter.name_and_item(parts[0], is_alone=not _known(parts))
    items = [it for it in parts if it.kind is Kind.ITEM]
    if not items or _is_prose(parts) or (not _known(parts) and len(items) < len(parts)):
        return [Part(Kind.LINE, span, line)]
    return parts


def _known(parts: list[Part]) -> bool:
    return any(it.column for it in parts)


def _is_thing(part: Part) -> bool:
    column = part.column
    return column is not None and (column.holds is Holds.THINGS or "0" in column.path)


def _is_prose(parts: list[Part]) -> bool:
    """A sentence with a number in it, such as `The target loses its turn, 5 HP, and its hat.`"""
    if _is_a_modifier(parts):
        return True
    is_wordy = parts[0].kind is Kind.SCRAP and len(parts[0].span.words.split()) > _LONGEST_UNIT
    return is_wordy and sum(it.column is not None for it in parts) < 2


def _is_a_modifier(parts: list[Part]) -> bool:
    """Whether a line is a modifier, such as `STR +2 while raging`."""
    first, *others = parts
    goes_on = others and re.match(_CIRCUMSTANCE, others[0].span.text)
    return bool(goes_on and re.match(r"[-+−]", first.value))


class _Cutter:
    def __init__(self, line: Line, columns: Columns) -> None:
        self.line, self.columns = line, columns

    def could_lead(self, lead: Span, gap: str) -> bool:
        """`Goblin 2: HP 9` starts with a name, while `Fists 4, Hax 2` does not."""
        parts = self.cut(lead)
        is_item = any(it.kind is Kind.ITEM for it in parts) and gap in ";,|\t"
        label = re.sub(r"^\W+", "", _bare(lead.words))
        return not (self.columns.match(label) or _known(parts) or is_item)

    def name_and_item(self, part: Part, *, is_alone: bool) -> list[Part]:
        """`Harry Phys=3` was taken for an item with the label `Harry Phys`.

        `Temp HP 5` and `Attack Combat Mastery 2` are such items, and hold no name.
        """
        for gap in re.finditer(r"\s+", part.span.text):
            lead, rest = part.span.cut(0, gap.start()), self._run(part.span.cut(gap.end()))
            if not (column := rest[0].column if rest else None):
                continue
            is_telling = not is_alone or column.is_vital or column.holds is Holds.DICE
            if is_telling and not re.fullmatch(_QUALIFIER, lead.words.split()[-1]):
                return [Part(Kind.LEAD, lead, self.line), *rest]
        return [part]

    def combat_values(self, both: re.Match[str]) -> list[Part]:
        """Two items that share the start of their labels."""
        first, second = (it for it in range(1, both.re.groups + 1) if both[it])
        spans = self.line.span.cut(0, both.end(first)), self.line.span.cut(*both.span(second))
        return [
            self._item(span, label, re.sub(r"\D", "", both[group]))
            for span, label, group in zip(spans, ("ACV", "DCV"), (first, second), strict=True)
        ]

    def cut(self, span: Span) -> list[Part]:
        parts = list[Part]()
        for segment in _segments(span):
            found = self._items(segment)
            last = parts[-1] if parts else None
            if last and _goes_on(last, found, segment):
                whole = span.cut(last.span.start - span.start, segment.end - span.start)
                more = span.cut(last.span.end - span.start, segment.end - span.start).words
                parts[-1] = replace(last, span=whole, value=last.value + more)
            else:
                parts += found or [Part(Kind.SCRAP, segment, self.line)]
        return parts

    def _item(self, span: Span, label: str, value: str) -> Part:
        label = _bare(label)
        value = " ".join(value.split())
        return Part(Kind.ITEM, span, self.line, label, value, self.columns.match(label))

    def _items(self, segment: Span) -> list[Part]:
        text, match = segment.text, self.columns.match
        labelled = re.fullmatch(r"([^\d=:\t]+)[=:\t]\s*(\S.*)", text)
        column = match(_bare(labelled[1])) if labelled else None
        if labelled and column and column.holds is not Holds.NUMBER:
            return self._with_words(segment, labelled[1], labelled.start(2))
        first = re.match(r"((?i:weapon attack)|\w+)\W(?=.*\w)", text)
        if first and not column and _takes_words(match(first[1]), text[first.end() :]):
            return self._with_words(segment, first[1], first.end(1))
        # The label may come last, as the BESM post has it: a blaster pistol (Level 4 Weapon).
        if re.search(_WEAPON_LAST, text) and _is_thing(it := self._item(segment, "weapon", text)):
            return [it]
        if run := self._run(segment):
            return run
        if labelled and column:
            return [self._item(segment, labelled[1], labelled[2])]
        if (counted := re.fullmatch(_VALUE_FIRST, text)) and _counts(match(counted[3])):
            points = f" ({counted[2]})" if counted[2] else ""
            return [self._item(segment, counted[3], counted[1] + points)]
        if first and (column := match(first[1])) and column.holds is Holds.NUMBER:
            is_one_word = re.fullmatch(r"\S+", rest := text[first.end() :])
            if is_one_word and (first[1].isupper() or re.search(r"\d", rest)):
                return [self._item(segment, first[1], rest)]
        return [self._item(segment, text, "1")] if _needs_no_value(match(text), text) else []

    def _with_words(self, segment: Span, label: str, start: int) -> list[Part]:
        """An item whose value is words. Numbers may follow it, as in `Name: Ann  HP: 5`."""
        for gap in re.compile(r"(?<=[\w)])\s+(?=\w)").finditer(segment.text, start):
            rest = self._run(segment.cut(gap.end()))
            is_bracketed = segment.text.count("(", 0, gap.end()) > segment.text.count(")")
            if rest and all(it.column and not _is_thing(it) for it in rest) and not is_bracketed:
                own = segment.cut(0, gap.start())
                return [self._item(own, label, own.text[start:]), *rest]
        return [self._item(segment, label, segment.text[start:])]

    def _run(self, segment: Span) -> list[Part]:
        """`STR 2 DEX 3`. After a known label a few other words or numbers may follow."""
        parts, position = list[Part](), 0
        text = segment.text.replace("|", " ")
        while found := _PAIR.match(text, position):
            parts.append(self._item(segment.cut(position, found.end(2)), found[1], found[2]))
            position = found.end()
        rest = segment.cut(position)
        if not parts or not rest.text:
            return parts
        is_short = (
            len(rest.words.split()) <= _LONGEST_UNIT
            or ":" in text[parts[-1].span.end - segment.start : position]
        )
        is_a_sum = re.match(r"[-+*×=]\s|(?:or|to)\s", rest.text)
        if not (_known(parts) and is_short) or is_a_sum:
            return []
        return [*parts, Part(Kind.SCRAP, rest, self.line)]


def _segments(span: Span) -> Iterator[Span]:
    gaps = [it.span() for it in _BETWEEN_ITEMS.finditer(span.text) if it[1]]
    for (_, start), (end, _) in zip([(0, 0), *gaps], [*gaps, (None, None)], strict=True):
        if first := re.search(r"[\w(\[\"]|[-+]\d", span.text[start:end]):
            yield span.cut(start + first.start(), end)


def _bare(label: str) -> str:
    return " ".join(label.split()).strip(" -–—(")


def _goes_on(last: Part, found: list[Part], segment: Span) -> bool:
    """Whether a segment belongs to the list or the text before it."""
    if not last.column or _known(found):
        return False
    if last.column.holds is Holds.THINGS or last.column.path == NOTES:
        return True
    is_words = last.column.holds in (Holds.NAMES, Holds.TEXT)
    return is_words and not found and not re.search("[=:]", segment.text)


def _takes_words(column: Column | None, rest: str) -> bool:
    """`Weapon Katana 5` and `Immune Strain` need no colon, but `Weapon Master` is a name."""
    if column is None or column.path == NAME or re.match(r"(?i)(?:kind|type|name|mult)", rest):
        return False
    if column.holds is Holds.NAMES:
        return not re.match(r"(?i)to\b", rest)
    if column.holds is Holds.DICE:
        return bool(re.search(DICE, rest))
    return column.holds is Holds.THINGS and bool(re.search(r"\d", rest))


def _counts(column: Column | None) -> bool:
    return column is not None and column.holds is Holds.NUMBER


def _needs_no_value(column: Column | None, text: str) -> bool:
    """`NPC` says yes, and `Extra Attack` counts one. `Attacks` is only a heading."""
    if column is None or text.endswith(":"):
        return False
    is_one = letters_of(f"{text}s") == letters_of(column.label) and column.holds is Holds.NUMBER
    return is_one or column.holds is Holds.YES_OR_NO
