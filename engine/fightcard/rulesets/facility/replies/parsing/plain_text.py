"""A post without its markup, to search, and the way back to the words as they were written."""

import html
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from fightcard.text.pasted.rows import BLANKED

Span = tuple[int, int]

_LAYOUT_TAGS = (
    "color|colour|size|font|center|left|right|justify|indent|align|span|small|big|u|spoiler|code"
)
_LAYOUT = re.compile(
    r"(?P<line><br ?/?>\n?|<hr ?/?>)"
    rf"|(?P<paragraph></?(?:p|div|li|ul|ol)(?: [^<>]{{0,300}})?>|{BLANKED}+)"
    rf"|\[/?(?:{_LAYOUT_TAGS})(?:=[^\]\n]{{0,80}})?\]|</?(?:{_LAYOUT_TAGS})(?: [^<>]{{0,300}})?>"
    r"|(?P<entity>&#?\w{1,8};)",
    re.IGNORECASE,
)
_BREAKS = {"line": "\n", "paragraph": "\n\n"}

_CLOSED_BBCODE = re.compile(r"\[/(\w{1,12})\]")
_MOST_BBCODES = 50
_MARKUP = "|".join(
    (
        r"~~[^~\n]{1,40}~~|\[s\][^\[\n]{1,40}\[/s\]|<(?:s|del|strike)>[^<\n]{1,40}</\w+>",
        r"</?[a-z]\w*(?: [\w-]+=[^<>]{0,500})? ?[/\\]?>|<[@#][!&]?\d+>",
        r"\(<?https?://[^\s)]*\)|https?://[^\s\[\]<>]*",
        r"\|\||>!|!<|[*_`~\\\u00ad\u200b-\u200f\u2066-\u2069\ufe0f]",
    )
)
_DASHES = dict.fromkeys("\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}", "-")
_LOOK_ALIKES = _DASHES | {"’": "'", "【": "[", "】": "]", "。": ".", "、": ","}


@dataclass(frozen=True, slots=True)
class PlainText:
    source: str
    """The text as written, without the markup that only lays it out."""
    text: str
    """The text in lower case, without any markup or full-width forms, and with single spaces."""
    places: tuple[int, ...]
    """Where each character of `text` is in `source`."""
    origins: tuple[int, ...]
    """Where each character of `source` is in the post, and where the post ends."""

    @classmethod
    def of(cls, post: str) -> "PlainText":
        source, origins = _without_layout(post)
        letters: list[str] = []
        places: list[int] = []
        for place in _unmarked_places(source):
            for letter in _folded(source[place]):
                if not (letter == " " and letters[-1:] == [" "]):
                    letters.append(letter)
                    places.append(place)
        return cls(source, "".join(letters), tuple(places), origins)

    def in_post(self, span: Span) -> Span:
        """Where a span of the text stood in the post, with the markup round it."""
        first, last = self._in_source(span)
        return self.origins[first], self.origins[last]

    def of_post(self, span: Span) -> Span:
        """What a span of the post has become in the text."""
        first, last = (bisect_left(self.places, bisect_left(self.origins, it)) for it in span)
        return first, last

    def without(self, spans: Iterable[Span]) -> str:
        """The source without these spans of the text, and without the markup round them."""
        parts, position = [], 0
        for start, end in sorted(map(self._in_source, spans)):
            parts.append(self.source[position:start])
            is_mid_line = self.source[start - 1 : start] == self.source[end : end + 1] == " "
            position = max(position, end + is_mid_line)
        rows = "".join([*parts, self.source[position:]]).split("\n")
        return re.sub(r"\n{3,}", "\n\n", "\n".join(row.strip() for row in rows)).strip()

    def _in_source(self, span: Span) -> Span:
        start, end = span
        first, last = self.places[start], self.places[end - 1] + 1
        if start == 0 or self.text[start - 1].isspace():
            first = self.places[start - 1] + 1 if start else 0
        if end == len(self.text) or self.text[end].isspace():
            last = self.places[end] if end < len(self.text) else len(self.source)
        return first, last


def plain(words: str) -> str:
    """A name, as it would be found in a plain text."""
    return PlainText.of(words).text.strip()


def layout_in(post: str) -> Iterator[Span]:
    return (it.span() for it in _LAYOUT.finditer(post) if not it["entity"])


def _without_layout(post: str) -> tuple[str, tuple[int, ...]]:
    parts, origins, position = [], list[int](), 0
    for mark in _LAYOUT.finditer(post):
        stand_in = _BREAKS.get(mark.lastgroup or "", html.unescape(mark["entity"] or ""))
        parts += [post[position : mark.start()], stand_in]
        origins += [*range(position, mark.start()), *[mark.start()] * len(stand_in)]
        position = mark.end()
    return "".join(parts) + post[position:], (*origins, *range(position, len(post) + 1))


def _unmarked_places(source: str) -> Iterator[int]:
    # A word in square brackets is BBCode only if it is closed: [roll=6] may well be a die.
    closed = list(dict.fromkeys(_CLOSED_BBCODE.findall(source)))[:_MOST_BBCODES]
    bbcode = rf"\[/?(?:{'|'.join(['b', 'i', 'hr', *closed])})(?:=[^\]\n]{{0,300}})?\]"
    position = 0
    for mark in re.finditer(f"{_MARKUP}|{bbcode}", source, re.IGNORECASE):
        yield from range(position, mark.start())
        position = mark.end()
    yield from range(position, len(source))


def _folded(letter: str) -> str:
    if letter != "\n" and letter.isspace():
        return " "
    if letter.isascii():
        return letter.lower()
    return _LOOK_ALIKES.get(letter) or unicodedata.normalize("NFKC", letter).casefold()
