"""Telling a post's tags from its story.

A tag comes in pieces: what stands in one pair of brackets, or on one line. A dice bot's line, or
"Roll: 6" below "Stat: energy", is a piece of the same tag.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from fightcard.errors import Refusal
from fightcard.rulesets.facility.replies.parsing.fields import (
    Tag,
    chatter_in,
    names_stats,
    tag_of,
    without_reason,
)
from fightcard.rulesets.facility.replies.parsing.markers import (
    OUTCOME,
    OUTCOME_LABEL,
    REASON,
    ROLLER,
    STAT_LABEL,
    SURE_ROLL,
    TAG_WORD,
    TAG_WORDS,
)
from fightcard.rulesets.facility.replies.parsing.ownership import rolls_spoken_of
from fightcard.rulesets.facility.replies.parsing.plain_text import PlainText, Span
from fightcard.rulesets.facility.replies.parsing.stat_words import StatWords

MAX_POST = 100_000
MAX_PIECES = 60
_LONGEST_PIECE = 500

_LABEL = re.compile(
    rf"{STAT_LABEL.pattern}|{OUTCOME_LABEL} ?:|^ ?(?:target|power) ?:|\broll ?[:=](?= ?\d)"
)
_OPENER = re.compile(rf"{SURE_ROLL.pattern}|{_LABEL.pattern}")
_NUMBERS = re.compile(r"(?=.*\d)[\W\d]{1,40}")
_TAIL = re.compile(r"(?=.*\d)[\W\d]{1,40}|[()+= ]{1,6}|(?:reason|details?|comment) ?:.{0,80}")
"""A line that is a roller's if it follows one."""
_DICE_ALONE = re.compile(r"\W{1,2}\d{0,3}d\d{1,4}[\W\d]{1,12}")
_RESULT = re.compile(r"(?: ?[\[(][-+\d, ]{1,20}[\])]| ?[=+] ?\d{1,4}){0,6}")
_GIVEN_DIE = re.compile(r"\broll ?[:=] ?\d+\b")
_HIDDEN = "\0"
_INNER = r"[^\[\](){}]"
_BRACKETS = re.compile(
    rf"[\[({{](?:{_INNER}|[\[({{]{_INNER}{{0,200}}[\])}}]){{1,{_LONGEST_PIECE}}}[\])}}]"
)
_SENTENCE_START = re.compile(r"[.!?…\0][\"'”]? ?")
_STORY_GOES_ON = re.compile(rf"(?<=[.!?]) (?!{TAG_WORD}|{OUTCOME_LABEL})(?=[a-z\"“])")
_ROLLERS_PHRASE = re.compile(
    r"\brequest:|\d+-(?:sided|faced) di|\brolled \d+ using \d*d\d|has done the following action"
    r"|\d ?[⟵←] ?\[\d|^[!/.+]r(?:oll)? \d*d\d"
)
_WORDS_IN_A_NAME = 3
_LONGEST_ROLLER = 160


@dataclass(frozen=True, slots=True)
class Writer:
    """Whose post it is. The names are plain."""

    stats: tuple[str, ...]
    name: str
    other_names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Post:
    plain: PlainText
    tags: tuple[Tag, ...]
    spoken_of: tuple[Span, ...]
    """The rolls in it that are not the writer's move."""


@lru_cache(maxsize=4)
def post_of(
    own_words: str, writer: Writer, story: tuple[Span, ...] = (), move: tuple[Span, ...] = ()
) -> Post:
    """`story` and `move` are the spans of the post that a person has said are so.

    It is cached, because a screen reads the post again at every tap.
    """
    plain, words = PlainText.of(own_words), StatWords(writer.stats)
    spoken_of = tuple(
        span
        for span in rolls_spoken_of(plain.text, writer.name, writer.other_names)
        if not any(overlap(span, plain.of_post(it)) for it in move)
    )
    text = _masked(_masked(plain.text, spoken_of, "·"), map(plain.of_post, story), _HIDDEN)
    spans = []
    for span in _pieces(text, words):
        spans.append(span)
        if len(spans) > MAX_PIECES:
            raise Refusal("That holds too many tags to be one post. Paste only the latest.")
    # Where a roll was only spoken of, what is left of its sentence is no tag.
    spans = [
        it for it in spans if "·" not in text[slice(*it)] or _says_a_move(text[slice(*it)], words)
    ]
    # Beside a tag that gives its die, a roll that is mentioned in passing is part of the story.
    if any(STAT_LABEL.search(text, *it) and _GIVEN_DIE.search(text, *it) for it in spans):
        spans = [it for it in spans if not chatter_in(text[slice(*it)], words)]
    tags = [tag_of(text, group, words) for group in _grouped(text, spans, words)]
    # A story may name a stat in passing, and a signature may list them all.
    whole = [tag for tag in tags if tag.roll and tag.names_stats]
    return Post(plain, tuple(whole or tags), spoken_of)


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def _masked(text: str, spans: Iterable[Span], mask: str) -> str:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = re.sub(".", mask, text[start:end])
    return "".join(letters)


def _says_a_move(piece: str, words: StatWords) -> bool:
    return bool(_OPENER.search(piece) or OUTCOME.search(piece) or words.named(piece))


def _pieces(text: str, words: StatWords) -> Iterator[Span]:
    # Brackets round a bare number belong to the words about them.
    brackets = (it for it in _BRACKETS.finditer(text) if not _NUMBERS.fullmatch(it[0]))
    groups = [_with_its_result(it) for it in brackets]
    # With the others hidden, a line runs on through any that span several.
    outside = _BRACKETS.sub(_hidden, text)
    remaining = iter(groups)
    group, found = next(remaining, None), list[Span]()
    for line in re.finditer(r"[^\n]+", outside):
        is_rollers_tail = found and _TAIL.fullmatch(line[0])
        loose = (0, len(line[0])) if is_rollers_tail else _loose_piece(line[0], words)
        found = [(line.start() + loose[0], line.start() + loose[1])] if loose else []
        taken = range(*found[0]) if found else ()
        while group and group[0] < line.end():
            if group[0] not in taken and _is_tag_like(text[slice(*group)], words):
                found.append(group)
            group = next(remaining, None)
        yield from sorted(found)


def _with_its_result(group: re.Match[str]) -> Span:
    """Take in a roll's result, so that `(1d10+7)[16]` is one piece."""
    result = _RESULT.match(group.string, group.end()) if _DICE_ALONE.fullmatch(group[0]) else None
    return group.start(), (result or group).end()


def _hidden(group: re.Match[str]) -> str:
    is_of_the_line = _NUMBERS.fullmatch(group[0]) or _DICE_ALONE.fullmatch(group[0])
    return group[0] if is_of_the_line else _HIDDEN * len(group[0])


def _story_words(text: str, words: StatWords) -> int:
    return sum(not (word.stat or word.text in TAG_WORDS) for word in words.words(text))


def _is_tag_like(group: str, words: StatWords) -> bool:
    if _OPENER.search(group.replace("\n", " ")) or OUTCOME.match(group[1:].strip()):
        return True
    return _is_only_stats(group, words)


def _is_only_stats(text: str, words: StatWords) -> bool:
    is_short = len(text) <= _LONGEST_PIECE
    return is_short and bool(words.named(text)) and not _story_words(text, words)


def _loose_piece(line: str, words: StatWords) -> Span | None:
    """The part of a line that is a tag without brackets."""
    if len(line) <= _LONGEST_ROLLER and _is_a_rollers(line):
        return 0, len(line)
    for opener in islice(_OPENER.finditer(line), MAX_PIECES):
        start, end = _piece_start(line, opener, words), _piece_end(line, opener)
        piece, is_stat_label = line[start:end], STAT_LABEL.match(opener[0])
        if _DICE_ALONE.match(line, start) and _story_words(line, words) > _WORDS_IN_A_NAME:
            continue  # Its brackets part it from the story.
        if is_stat_label and not (words.named(piece) or re.search(r"\d", piece)):
            continue
        # A story may well mention a d20.
        story_words = _story_words(REASON.sub("", piece), words)
        if _LABEL.match(opener[0]) or story_words <= _WORDS_IN_A_NAME:
            return start, end
    return (0, len(line)) if re.search(r"\d", line) and _is_only_stats(line, words) else None


def _is_a_rollers(line: str) -> bool:
    """A bot's line is known by its turn of phrase, whatever name and reason it holds."""
    return bool(_ROLLERS_PHRASE.search(line)) and not STAT_LABEL.search(REASON.sub("", line))


def _piece_start(line: str, opener: re.Match[str], words: StatWords) -> int:
    """Where a tag begins. It takes in earlier sentences with no story, such as a roller's user."""
    start, earliest = opener.start(), max(0, opener.start() - _LONGEST_PIECE)
    sentences = [it.end() for it in _SENTENCE_START.finditer(line, earliest, start)]
    spare_words = 0 if _LABEL.match(opener[0]) else _WORDS_IN_A_NAME
    for sentence in reversed(sentences if earliest else [0, *sentences]):
        lead = line[sentence:start]
        if _HIDDEN in lead or _story_words(lead, words) > spare_words:
            break
        start, spare_words = sentence, 0
    return start - (line[start - 1 : start] in ("(", "[", "{"))


def _piece_end(line: str, opener: re.Match[str]) -> int:
    end = min(len(line), opener.start() + _LONGEST_PIECE)
    roll = SURE_ROLL.search(line, opener.start(), end)
    story = roll and _STORY_GOES_ON.search(line, roll.end(), end)
    return story.start() if story else end


def _grouped(text: str, spans: Sequence[Span], words: StatWords) -> Iterator[list[Span]]:
    """A tag takes pieces until one names the stats again."""
    pieces = [without_reason(text[start:end]) for start, end in spans]
    naming = [n for n, piece in enumerate(pieces) if names_stats(piece, words)]
    first = 0
    for place, piece in enumerate(pieces):
        so_far = " ".join(pieces[first:place])
        if not any(first <= n < place for n in naming) or place > naming[-1]:
            continue
        if _completes(piece, so_far, words) or _completes(so_far, piece, words):
            continue
        if place in naming or OUTCOME.search(piece):
            yield list(spans[first:place])
            first = place
    if spans:
        yield list(spans[first:])


def _completes(roll: str, tag: str, words: StatWords) -> bool:
    """A roller's line may repeat the stat of its tag, as the reason for the roll."""
    if not SURE_ROLL.search(roll) or STAT_LABEL.search(roll) or OUTCOME.search(roll):
        return False
    if STAT_LABEL.search(tag) and not SURE_ROLL.search(tag):
        return True
    stats, repeated = ({it.stat for it in words.named(text)} for text in (tag, roll))
    is_alike = bool(repeated) and repeated <= stats
    return is_alike and bool(ROLLER.search(roll) or not SURE_ROLL.search(tag))
