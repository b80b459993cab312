"""Telling a post's tags from its story.

A tag comes in pieces: what stands in one pair of brackets, or on one line. A dice bot's line, or
"Roll: 6" below "Stat: energy", is a piece of the same tag.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from fightcard.errors import Refusal
from fightcard.rulesets.facility.replies.plain_text import PlainText, Span
from fightcard.rulesets.facility.replies.rollers import DICE, NUMBER_WORDS
from fightcard.rulesets.facility.replies.stat_words import WORD, StatWords

MAX_POST = 100_000
MAX_PIECES = 60
_LONGEST_PIECE = 500

_FILLERS = """a an and at averaged average avg bonus for forced i is m my of on plus s the total
    use used uses using ve with ooc""".split()
_TAG_WORDS = {
    *_FILLERS,
    *NUMBER_WORDS,
    *"d w die dice nat natural out roll rolled rolling rolls result stat stats target got".split(),
}
_TAG_WORD = rf"(?:{'|'.join(sorted(_TAG_WORDS))})\b"
_NUMBER = rf"(?:\d+|(?:{'|'.join(NUMBER_WORDS)})\b)"

_STAT_LABEL = re.compile(r"\bstats?(?: used)? ?[:=]")
_BARE_STAT_LABEL = re.compile(r"\bstats?\b")
_OUTCOME_LABEL = r"\b(?:(?:last|prev(?:ious|\.)?) (?:round|turn)|previously|outcome|decision)\b"
_OUTCOME = re.compile(rf"{_OUTCOME_LABEL}|\b(?:won|lost|tied) \d+ ?- ?\d")
_TARGET_LABEL = re.compile(r"\b(?:target(?:ing|s)?|vs|versus|against)\b[.:]? ?")
_BOT = rf"{DICE}|🎲|:gamedie:|(?<!\d)\d+ ?[⟵←]"
_ROLL = re.compile(rf"{_BOT}|(?<![a-z])(?:roll(?:s|ed|ing)?|dice|die|result|nat(?:ural)?)(?![a-z])")
_SURE_ROLL = re.compile(
    rf"{_BOT}|\b(?:roll(?:ed)?|die|dice|result|total) ?[:=] ?[\[(]?-?{_NUMBER}"
    # "He rolled 3 feet" is a part of the story.
    rf"|\broll(?:s|ed)? ?-? ?(?:\d+|an? (?:nat(?:ural)? )?{_NUMBER})(?!\d| (?!{_TAG_WORD})[a-z])"
)
_OPENER = re.compile(
    rf"{_STAT_LABEL.pattern}|{_OUTCOME_LABEL} ?:|^ ?target ?:|{_SURE_ROLL.pattern}"
)
_INNER = r"[^\[\](){}]"
_BRACKETS = re.compile(
    rf"[\[({{](?:{_INNER}|[\[({{]{_INNER}{{0,200}}[\])}}]){{1,{_LONGEST_PIECE}}}[\])}}]"
)
_SENTENCE_START = re.compile(r"[.!?…\0][\"'”]? ?")
_STORY_GOES_ON = re.compile(rf"(?<=[.!?]) (?!{_TAG_WORD}|{_OUTCOME_LABEL})(?=[a-z\"“])")
_WORDS_IN_A_NAME = 3


@dataclass(frozen=True, slots=True)
class Tag:
    """Every text is plain, and empty where the tag leaves it out."""

    spans: tuple[Span, ...]
    outcome: str
    """What it says of the last round, and whatever else comes before its first label."""
    stats: tuple[str, ...]
    unknown: tuple[str, ...]
    """The words in place of a stat that name none."""
    ratings: tuple[int, ...]
    roll: str
    target: str

    @property
    def names_stats(self) -> bool:
        return bool(self.stats or self.unknown)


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
    tags = [_tag(plain.text, group, words) for group in _grouped(plain.text, spans, words)]
    # A story may name a stat in passing, and a signature may list them all.
    whole = [tag for tag in tags if tag.roll and tag.names_stats]
    return Post(plain, tuple(whole or tags))


def _pieces(text: str, words: StatWords) -> Iterator[Span]:
    groups = [group.span() for group in _BRACKETS.finditer(text)]
    # With brackets hidden, a line runs on through any that span several.
    outside = _BRACKETS.sub(lambda group: "\0" * len(group[0]), text)
    remaining = iter(groups)
    group = next(remaining, None)
    for line in re.finditer(r"[^\n]+", outside):
        loose = _loose_piece(line[0], words)
        start, end = (line.start() + place for place in loose or (len(line[0]), len(line[0])))
        found = [(start, end)] if loose else []
        while group and group[0] < line.end():
            written = text[slice(*group)]
            is_face = loose and written[1:-1].isdigit()
            if not start <= group[0] < end and (is_face or _is_tag_like(written, words)):
                found.append(group)
            group = next(remaining, None)
        yield from sorted(found)


def _story_words(text: str, words: StatWords) -> int:
    return sum(not (word.stat or word.text in _TAG_WORDS) for word in words.words(text))


def _is_tag_like(group: str, words: StatWords) -> bool:
    if _OPENER.search(group.replace("\n", " ")) or _OUTCOME.match(group[1:].strip()):
        return True
    return _is_only_stats(group, words)


def _is_only_stats(text: str, words: StatWords) -> bool:
    is_short = len(text) <= _LONGEST_PIECE
    return is_short and bool(words.named(text)) and not _story_words(text, words)


def _loose_piece(line: str, words: StatWords) -> Span | None:
    """The part of a line that is a tag without brackets."""
    opener = _OPENER.search(line)
    if opener is None:
        return (0, len(line)) if re.search(r"\d", line) and _is_only_stats(line, words) else None
    start, end = opener.start(), min(len(line), opener.start() + _LONGEST_PIECE)
    before = range(max(0, start - _LONGEST_PIECE), start)
    starts = [it.end() for it in _SENTENCE_START.finditer(line, before.start, before.stop)]
    for sentence in reversed(starts if before.start else [0, *starts]):
        # A roller puts its user's name first.
        may_name = start == opener.start() and ":" not in opener[0][-3:]
        lead = line[sentence:start]
        if "\0" in lead or _story_words(lead, words) > _WORDS_IN_A_NAME * may_name:
            break
        start = sentence
    roll = _SURE_ROLL.search(line, opener.start(), end)
    if roll and (story := _STORY_GOES_ON.search(line, roll.end(), end)):
        end = story.start()
    return start, end


def _grouped(text: str, spans: Sequence[Span], words: StatWords) -> Iterator[list[Span]]:
    """A tag takes pieces until one names the stats again."""
    pieces = [text[start:end] for start, end in spans]
    naming = [n for n, piece in enumerate(pieces) if _names_stats(piece, words)]
    first = 0
    for place, piece in enumerate(pieces):
        so_far = " ".join(pieces[first:place])
        if not any(first <= n < place for n in naming) or place > naming[-1]:
            continue
        # A roller's line may repeat the stat of the tag that it completes.
        completes = _STAT_LABEL.search(so_far) and not _SURE_ROLL.search(so_far)
        if completes and _SURE_ROLL.search(piece) and not _STAT_LABEL.search(piece):
            continue
        if place in naming or _OUTCOME.search(piece):
            yield list(spans[first:place])
            first = place
    if spans:
        yield list(spans[first:])


def _names_stats(piece: str, words: StatWords) -> bool:
    if _STAT_LABEL.search(piece):
        return True
    is_only_an_outcome = _OUTCOME.search(piece) and not _SURE_ROLL.search(piece)
    return bool(words.named(piece)) and not is_only_an_outcome


def _tag(text: str, spans: Sequence[Span], words: StatWords) -> Tag:
    pieces = [text[start:end].replace("\n", " ") for start, end in spans]
    whole = " ;\n".join(pieces)
    has_stats = any(_names_stats(piece, words) for piece in pieces)
    fields = _fields(whole, _stats_start(whole, words) if has_stats else None)
    listed, roll = fields.get("stats", "").partition("\n")[0], fields.get("roll", "")
    listed = re.sub(rf"^(?:{_STAT_LABEL.pattern}|{_BARE_STAT_LABEL.pattern})", "", listed)
    named = list(words.words(listed, initials=True))
    if any(len(word.text) > 1 for word in named):
        named = [word for word in named if word.text not in _TAG_WORDS or word.text == word.stat]
    # Digits in a stat's own name are no rating.
    for word in named:
        listed = listed[: word.start] + " " * len(word.text) + listed[word.end :]
    ratings, roll = _numbers(listed, roll)
    return Tag(
        spans=tuple(spans),
        outcome=f"{fields['lead']} {fields.get('outcome', '')}".strip(" [({;\n"),
        stats=tuple(dict.fromkeys(word.stat for word in named if word.stat)),
        unknown=tuple(word.text for word in named if not word.stat),
        ratings=ratings,
        roll=roll,
        target=_TARGET_LABEL.sub("", fields.get("target", "").partition("\n")[0], count=1),
    )


def _stats_start(whole: str, words: StatWords) -> int | None:
    """At its label, or else at the last run of stats before the roll."""
    if label := _STAT_LABEL.search(whole):
        return label.start()
    rolls = list(_SURE_ROLL.finditer(whole))
    named = words.named(whole)
    earlier = [word for word in named if not rolls or word.start < rolls[-1].start()]
    if not earlier:
        return named[0].start if named else None
    start = earlier.pop().start
    while earlier and not _parts_stats(whole[earlier[-1].end : start]):
        start = earlier.pop().start
    return start


def _parts_stats(between: str) -> bool:
    return bool(re.search("[.;]", between)) or re.findall(WORD, between) not in ([], ["and"])


def _fields(whole: str, stats_start: int | None) -> dict[str, str]:
    """The text from each label to the next. A last round may itself speak of rolls and targets."""
    starts = {"lead": 0}
    after = 0 if stats_start is None else stats_start
    outcome = _OUTCOME.search(whole)
    if outcome:
        starts["outcome"] = outcome.start()
    if stats_start is not None:
        starts["stats"] = stats_start
    roll = (_SURE_ROLL if stats_start is None else _ROLL).search(whole, after)
    if roll := roll or (None if outcome else _SURE_ROLL.search(whole)):
        starts["roll"] = roll.start()
    if target := _TARGET_LABEL.search(whole, after) or re.search(r"\btarget ?:", whole):
        starts["target"] = target.start()
    order = sorted(starts, key=starts.__getitem__)
    ends = [*(starts[name] for name in order[1:]), len(whole)]
    return {name: whole[starts[name] : end] for name, end in zip(order, ends, strict=True)}


def _numbers(listed: str, roll: str) -> tuple[tuple[int, ...], str]:
    """The ratings beside the stats, and the roll with any of its sum that stands among them."""
    numbers = list(re.finditer(r"\d{1,9}", listed))
    if roll and (sum_start := re.search(r"(?:\d{1,9}\)? *)?\+ *$", listed)):
        roll = sum_start[0] + roll
    elif not roll and len(numbers) > 1 and "/" not in listed[numbers[0].end() :]:
        is_a_sum = "+" in listed[numbers[0].end() : numbers[1].start()]
        roll, numbers = listed[numbers[0 if is_a_sum else 1].start() :], numbers[:1]
    return tuple(int(number[0]) for number in numbers), roll
