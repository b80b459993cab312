"""What the writer of a pasted reply wrote themselves: neither what they quote nor their signature.

A reply may be a post's source (BBCode, Markdown or HTML), or text copied from the finished page,
where nothing marks the end of a quote but the move that it holds.
"""

import re
from collections.abc import Iterator

LINK_LABEL = "Open the fight"
"""Introduces the link with which our posts end."""

_LINK = re.compile(rf"FC\d[a-z]\d|{LINK_LABEL}")
_ROLL = re.compile(r"\broll(?:s|ed)?\b[^\w\n]{0,8}(?:an? )?\d|\b1?d10\b", re.IGNORECASE)

_BBCODE_TAG = re.compile(r"\[(/?)(quote|sig|signature)(?:[= ][^\]\n]{0,300})?\]", re.IGNORECASE)
_HTML_TAG = re.compile(r"<(/?)(blockquote|aside|div)\b([^<>]{0,500})>", re.IGNORECASE)
_FOREIGN_CLASS = re.compile(r"""class=["']?[^"'=]*(?:quote|signature)""", re.IGNORECASE)
_GAP = "\0"
"""Stands, as a line of its own, where a quote was."""

_QUOTED_LINE = re.compile(r"\s*(?:>|&gt;)(?!!)")
_QUOTES_THE_REST = re.compile(r">>> |-{2,} ?Original Message ?-{2,}", re.IGNORECASE)
_WROTE = re.compile(
    r"(?:.{1,200} wrote:(?: ?↑.*)?|Originally Posted by .*|Quote(?: from)?:.*)", re.IGNORECASE
)
_SAID = re.compile(r".{1,80} said:(?: ?↑)?", re.IGNORECASE)
_END_OF_QUOTE = re.compile(r"Click to (?:expand|shrink)(?:\.\.\.|…)?", re.IGNORECASE)
_MOST_CREDITS = 20
_RULE = re.compile(r"--|[-_~=—]{8,}")
_SENT_FROM = re.compile(r"Sent from my .{1,60}")


def own_words(reply: str) -> str:
    """The reply without quotes, nested or not, and without its signature. Other markup stays."""
    text = "\n".join(reply.replace(_GAP, " ").splitlines())
    for edges in (_bbcode_edges, _html_edges):
        text = _without_blocks(text, edges(text))
    rows = _without_signature(_without_credited_quotes(list(_without_marked_lines(text))))
    kept = "\n".join("" if row == _GAP else row.rstrip() for row in rows)
    return re.sub(r"\n{3,}", "\n\n", kept).strip()


def tells_roll(text: str) -> bool:
    return _ROLL.search(text) is not None


def _holds_move(row: str) -> bool:
    return tells_roll(row) or _LINK.search(row) is not None


def _bbcode_edges(text: str) -> Iterator[tuple[re.Match[str], bool]]:
    """Each tag that opens or closes a quote, and whether it opens one."""
    return ((tag, not tag[1]) for tag in _BBCODE_TAG.finditer(text))


def _html_edges(text: str) -> Iterator[tuple[re.Match[str], bool]]:
    open_boxes: list[bool] = []
    for tag in _HTML_TAG.finditer(text):
        if tag[2].lower() == "blockquote":
            yield tag, not tag[1]
        elif not tag[1]:
            open_boxes.append(bool(_FOREIGN_CLASS.search(tag[3])))
            if open_boxes[-1]:
                yield tag, True
        elif open_boxes and open_boxes.pop():
            yield tag, False


def _without_blocks(text: str, edges: Iterator[tuple[re.Match[str], bool]]) -> str:
    """A quote that is never closed hides nothing. One never opened began before the selection."""
    parts: list[str] = []
    opened_at: list[int] = []
    position = 0
    for tag, opens in edges:
        parts.append(text[position : tag.start()])
        position = tag.end()
        if opens:
            opened_at.append(len(parts))
        else:
            parts[opened_at.pop() if opened_at else 0 :] = [f"\n{_GAP}\n"]
    return "".join(parts) + text[position:]


def _without_marked_lines(text: str) -> Iterator[str]:
    for row in text.split("\n"):
        if _QUOTES_THE_REST.match(row):
            yield _GAP
            return
        yield _GAP if _QUOTED_LINE.match(row) else row


def _without_credited_quotes(rows: list[str]) -> list[str]:
    """Drop "Harry wrote:" and what it introduces."""
    kept: list[str] = []
    place = 0
    for _ in range(_MOST_CREDITS):
        credit = next((n for n in range(place, len(rows)) if _is_credit(rows[n])), None)
        if credit is None:
            break
        kept += rows[place:credit]
        has_moved = any(map(_holds_move, kept))
        length = _quote_length(rows[credit], rows[credit + 1 :], has_moved=has_moved)
        kept.append(rows[credit] if length is None else _GAP)
        place = credit + 1 + (length or 0)
    return kept + rows[place:]


def _is_credit(row: str) -> bool:
    return bool(_WROTE.fullmatch(row.strip()) or _SAID.fullmatch(row.strip()))


def _quote_length(credit: str, rows: list[str], *, has_moved: bool) -> int | None:
    """How many of the rows after a credit are quoted. None if it is only a line of the story."""
    filled = [n for n, row in enumerate(rows) if row.strip()]
    if filled and rows[filled[0]] == _GAP:
        return 0
    if ends := [n for n in filled if _END_OF_QUOTE.fullmatch(rows[n].strip())]:
        return ends[0] + 1
    moves = [n for n in filled if _holds_move(rows[n])]
    # Characters say things too, so "said" credits a quote only if that leaves the writer a move.
    tags = [n for n in moves if "[" in rows[n] and not _LINK.search(rows[n])]
    links = [n for n in moves if _LINK.search(rows[n])]
    is_followed = len(tags) > 1 or bool(links and links[0] < moves[-1])
    if not (_WROTE.fullmatch(credit.strip()) or is_followed):
        return None
    if has_moved:
        return len(rows)
    # The last move is the writer's own. A quoted post ends with its link, or else with its tag.
    if quoted := moves[:-1]:
        return next((n for n in quoted if _LINK.search(rows[n])), quoted[0]) + 1
    return next((n + 1 for n in filled if n + 1 == len(rows) or not rows[n + 1].strip()), 0)


def _without_signature(rows: list[str]) -> list[str]:
    """A rule above the move only parts it from the story, so a signature starts below the move."""
    has_moved = False
    for place, row in enumerate(rows):
        if has_moved and _RULE.fullmatch(row.strip()):
            return rows[:place]
        has_moved = has_moved or _holds_move(row)
    return [row for row in rows if not _SENT_FROM.fullmatch(row.strip())]
