"""Telling a post's tags from its story.

A tag comes in pieces: what stands in one pair of brackets, or on one line. A dice bot's line, or
"Roll: 6" below "Stat: energy", is a piece of the same tag.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from fightcard.errors import Refusal
from fightcard.rulesets.facility.replies.fields import Tag, names_stats, tag_of
from fightcard.rulesets.facility.replies.markers import (
    OUTCOME,
    OUTCOME_LABEL,
    STAT_LABEL,
    SURE_ROLL,
    TAG_WORD,
    TAG_WORDS,
)
from fightcard.rulesets.facility.replies.plain_text import PlainText, Span
from fightcard.rulesets.facility.replies.stat_words import StatWords

MAX_POST = 100_000
MAX_PIECES = 60
_LONGEST_PIECE = 500

_LABEL = re.compile(rf"{STAT_LABEL.pattern}|{OUTCOME_LABEL} ?:|^ ?target ?:|\broll ?[:=](?= ?\d)")
_OPENER = re.compile(rf"{SURE_ROLL.pattern}|{_LABEL.pattern}")
_NUMBERS = re.compile(r"(?=.*\d)[\W\d]{1,40}")
_HIDDEN = "\0"
_INNER = r"[^\[\](){}]"
_BRACKETS = re.compile(
    rf"[\[({{](?:{_INNER}|[\[({{]{_INNER}{{0,200}}[\])}}]){{1,{_LONGEST_PIECE}}}[\])}}]"
)
_SENTENCE_START = re.compile(r"[.!?…\0][\"'”]? ?")
_STORY_GOES_ON = re.compile(rf"(?<=[.!?]) (?!{TAG_WORD}|{OUTCOME_LABEL})(?=[a-z\"“])")
_WORDS_IN_A_NAME = 3


@dataclass(frozen=True, slots=True)
class Post:
    plain: PlainText
    tags: tuple[Tag, ...]


@lru_cache(maxsize=4)
def post_of(own_words: str, stats: tuple[str, ...]) -> Post:
    """Cached, because a screen reads the post again at every tap."""
    plain, words = PlainText.of(own_words), StatWords(stats)
    spans = []
    for span in _pieces(plain.text, words):
        spans.append(span)
        if len(spans) > MAX_PIECES:
            raise Refusal("That holds too many tags to be one post. Paste only the latest.")
    tags = [tag_of(plain.text, group, words) for group in _grouped(plain.text, spans, words)]
    # A story may name a stat in passing, and a signature may list them all.
    whole = [tag for tag in tags if tag.roll and tag.names_stats]
    return Post(plain, tuple(whole or tags))


def _pieces(text: str, words: StatWords) -> Iterator[Span]:
    # Brackets round a bare number belong to the words about them.
    groups = [it.span() for it in _BRACKETS.finditer(text) if not _NUMBERS.fullmatch(it[0])]
    # With the others hidden, a line runs on through any that span several.
    outside = _BRACKETS.sub(_hidden, text)
    remaining = iter(groups)
    group, found = next(remaining, None), list[Span]()
    for line in re.finditer(r"[^\n]+", outside):
        is_rollers_tail = found and _NUMBERS.fullmatch(line[0])
        loose = (0, len(line[0])) if is_rollers_tail else _loose_piece(line[0], words)
        found = [(line.start() + loose[0], line.start() + loose[1])] if loose else []
        taken = range(*found[0]) if found else ()
        while group and group[0] < line.end():
            if group[0] not in taken and _is_tag_like(text[slice(*group)], words):
                found.append(group)
            group = next(remaining, None)
        yield from sorted(found)


def _hidden(group: re.Match[str]) -> str:
    return group[0] if _NUMBERS.fullmatch(group[0]) else _HIDDEN * len(group[0])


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
    for opener in islice(_OPENER.finditer(line), MAX_PIECES):
        start, end = _piece_start(line, opener, words), _piece_end(line, opener)
        piece, is_stat_label = line[start:end], STAT_LABEL.match(opener[0])
        if is_stat_label and not (words.named(piece) or re.search(r"\d", piece)):
            continue
        # A story may well mention a d20.
        if _LABEL.match(opener[0]) or _story_words(piece, words) <= _WORDS_IN_A_NAME:
            return start, end
    return (0, len(line)) if re.search(r"\d", line) and _is_only_stats(line, words) else None


def _piece_start(line: str, opener: re.Match[str], words: StatWords) -> int:
    """It takes in earlier sentences that hold no story. A roller puts its user's name first."""
    start, earliest = opener.start(), max(0, opener.start() - _LONGEST_PIECE)
    sentences = [it.end() for it in _SENTENCE_START.finditer(line, earliest, start)]
    spare_words = 0 if _LABEL.match(opener[0]) else _WORDS_IN_A_NAME
    for sentence in reversed(sentences if earliest else [0, *sentences]):
        lead = line[sentence:start]
        if _HIDDEN in lead or _story_words(lead, words) > spare_words:
            break
        start, spare_words = sentence, 0
    return start


def _piece_end(line: str, opener: re.Match[str]) -> int:
    end = min(len(line), opener.start() + _LONGEST_PIECE)
    roll = SURE_ROLL.search(line, opener.start(), end)
    story = roll and _STORY_GOES_ON.search(line, roll.end(), end)
    return story.start() if story else end


def _grouped(text: str, spans: Sequence[Span], words: StatWords) -> Iterator[list[Span]]:
    """A tag takes pieces until one names the stats again."""
    pieces = [text[start:end] for start, end in spans]
    naming = [n for n, piece in enumerate(pieces) if names_stats(piece, words)]
    first = 0
    for place, piece in enumerate(pieces):
        so_far = " ".join(pieces[first:place])
        if not any(first <= n < place for n in naming) or place > naming[-1]:
            continue
        # A roller's line may repeat the stat of the tag that it completes.
        completes = STAT_LABEL.search(so_far) and not SURE_ROLL.search(so_far)
        if completes and SURE_ROLL.search(piece) and not STAT_LABEL.search(piece):
            continue
        if place in naming or OUTCOME.search(piece):
            yield list(spans[first:place])
            first = place
    if spans:
        yield list(spans[first:])
