"""A writer's narration in a post. Its italics, bold and addresses work; all else is escaped.

They may be typed as Markdown, BBCode or HTML, whichever format the post is in.
"""

import re
from collections.abc import Iterator

from fightcard.text.markup import FORMATS, Markup

_LETTER = r"[^\s<>\[\]()\"`\\]"
_URL = rf"https?://(?:{_LETTER}|[()])+"
_PIECES = {
    "address": (rf"\[url\]({_URL})\[/url\]", rf"<({_URL})>", rf"({_URL})"),
    "labelled": (
        rf"\[url=\"?({_URL})\"?\](.+?)\[/url\]",
        rf"<a href=\"({_URL})\">(.+?)</a>",
    ),
    "label first": (rf"\[([^\[\]]+)\]\(<?(https?://(?:{_LETTER}|\({_LETTER}*\))+)>?\)",),
    "bold": (
        r"\[b\](.+?)\[/b\]",
        r"<(?:b|strong)>(.+?)</(?:b|strong)>",
        r"(?<![\w*])\*\*(?=\S)([^\n]+?)(?<=\S)\*\*(?![\w*])",
    ),
    "italic": (
        r"\[i\](.+?)\[/i\]",
        r"<(?:i|em)>(.+?)</(?:i|em)>",
        r"(?<![\w*])\*(?=[^\s*])([^\n]+?)(?<=[^\s*])\*(?![\w*])",
        r"(?<!\w)_(?=[^\s_])([^\n]+?)(?<=[^\s_])_(?!\w)",
    ),
}
_KINDS = [kind for kind, patterns in _PIECES.items() for _ in patterns]
_PIECE = re.compile(
    "|".join(f"(?P<p{n}>{it})" for n, it in enumerate(it for of in _PIECES.values() for it in of)),
    re.IGNORECASE | re.DOTALL,
)
_ENDS_A_SENTENCE = ".,;:!?'’”*…"


def prose_lines(text: str, markup: Markup) -> list[str]:
    """One for each line of the text, blank ones included."""
    tidy = "\n".join(row.strip() for row in text.split("\n"))
    return (tidy if markup is FORMATS["text"] else _rewritten(tidy, markup)).split("\n")


def _rewritten(text: str, markup: Markup) -> str:
    return "".join(_parts(text, markup))


def _parts(text: str, markup: Markup) -> Iterator[str]:
    position = 0
    for piece in _PIECE.finditer(text):
        yield _escaped(text[position : piece.start()], markup)
        position = piece.end()
        _, inner, *rest = (group for group in piece.groups() if group is not None)
        match _KINDS[int(str(piece.lastgroup)[1:])]:
            case "address":
                url = _without_punctuation(inner) if inner == piece[0] else inner
                position -= len(inner) - len(url)
                yield markup.address(url)
            case "labelled":
                yield _labelled(rest[0], inner, markup)
            case "label first":
                yield _labelled(inner, rest[0], markup)
            case kind:
                pattern = markup.bold if kind == "bold" else markup.italic
                rows = _rewritten(inner, markup).split("\n")
                yield "\n".join(_emphasised(row, pattern) for row in rows)
    yield _escaped(text[position:], markup)


def _escaped(text: str, markup: Markup) -> str:
    return "\n".join(map(markup.escape, text.split("\n")))


def _labelled(label: str, url: str, markup: Markup) -> str:
    return ("" if label == url else f"{_escaped(label, markup)} ") + markup.address(url)


def _emphasised(row: str, pattern: str) -> str:
    """Markdown's marks must touch their words, so spaces stay outside."""
    words = row.strip()
    return row.replace(words, pattern.format(words), 1) if words else row


def _without_punctuation(url: str) -> str:
    """A bracket is part of the address only if it closes one, as in /Cloud_(character)."""
    url = url.rstrip(_ENDS_A_SENTENCE)
    while url.endswith(")") and url.count(")") > url.count("("):
        url = url[:-1].rstrip(_ENDS_A_SENTENCE)
    return url
