"""Several posts in one paste, cut apart."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from fightcard.text.pasted.own_words import others_words
from fightcard.text.pasted.page_words import HEADER, header_in
from fightcard.text.pasted.rows import LINK, Row, blanked, rows_of, tells_roll, with_line_feeds

_STAT = r"(?i)\bstats?\b ?[:=]|[\[(][^\])]*\broll"
_INLINE_HEADER = r"\[[^\]]+\]\s*<?([^:>]+)[:>](?!\S)"
_GOES_WITH_A_TAG = r"(?i)\d*d\d+\b|^\W*(?:result|total|reason|roll|target|ooc)\b|^[\W\d]+$"


@dataclass(frozen=True, slots=True)
class Post:
    author: str
    """The author as the page names them, which may be blank or differ from their fighter's name."""
    text: str
    """The post's text, with its header and with a dice bot's answer to it."""


def split_thread(thread: str) -> list[Post]:
    """Split a thread at each post's header, or after each tag where the paste has no headers."""
    text = with_line_feeds(thread)
    others = others_words(text)
    headers = {it.start for it in others if it.label == HEADER}
    rows = [it for it in rows_of(text) if it.text]
    starts = list(_after_headers(rows, headers))
    if len(starts) < 2:
        starts += ((it, "") for it in _after_tags(rows_of(blanked(text, others))))
    if not starts or starts[0][0] > rows[0].start:
        starts.insert(0, (0, ""))
    spans = pairwise([*sorted(starts), (len(text), "")])
    posts = (Post(author, text[start:end].strip()) for (start, author), (end, _) in spans)
    return [it for it in posts if it.text]


def _after_headers(rows: Sequence[Row], headers: set[int]) -> Iterator[tuple[int, str]]:
    """A bot's header starts no post, nor does a writer's next one before they have moved."""
    run, author, has_moved = list[Row](), "", True
    for row in rows:
        inline = re.match(_INLINE_HEADER, row.text) if row.start in headers else None
        if row.start in headers:
            run.append(row)
        if run and (inline or row.start not in headers):
            name, is_bot = (inline[1], "APP" in inline[1]) if inline else _author(run)
            if not is_bot and (has_moved or not name or name != author):
                yield run[0].start, name
                author, has_moved = name, False
            run = []
        has_moved = has_moved or bool(re.search(_STAT, row.text) or LINK.search(row.text))


def _author(header: Sequence[Row]) -> tuple[str, bool]:
    found = [(it, header_in(it)) for it in header]
    groups = [match.groupdict() for _, match in found if match]
    names = [it["name"] for it in groups if it.get("name")] or [it.text for it, m in found if not m]
    is_bot = any(it.get("bot") for it in groups) or any(" used " in it.text for it in header)
    return next(iter(names), ""), is_bot


def _after_tags(rows: Sequence[Row]) -> Iterator[int]:
    """Where the text goes on after a tag, if another tag follows."""
    filled = [it for it in rows if it.text]
    tags = [n for n, it in enumerate(filled) if re.search(_STAT, it.text) or LINK.search(it.text)]
    for place, following in pairwise(tags):
        if LINK.search(filled[following].text) and not LINK.search(filled[place].text):
            continue
        end = place
        while end + 1 < following and _goes_with_a_tag(filled[end + 1].text):
            end += 1
        yield filled[end].end


def _goes_with_a_tag(text: str) -> bool:
    return tells_roll(text) or bool(re.search(_GOES_WITH_A_TAG, text))
