"""The quotes in a reply.

A post's source marks them. In text that was copied from the finished page nothing marks a quote's
end, so it is told by the earlier posts that it repeats, or by the move that it ends with.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from fightcard.core.typed.pieces import Piece, Use
from fightcard.text.pasted.page_words import TIME
from fightcard.text.pasted.rows import LINK, Row, holds_move, tells_roll

QUOTE = "a quote"

_BBCODE_TAG = re.compile(r"\[(/?)(quote|sig|signature)(?:[= ][^\]\n]{0,300})?\]", re.IGNORECASE)
_HTML_TAG = re.compile(r"<(/?)(blockquote|aside|div)\b([^<>]{0,500})>", re.IGNORECASE)
_FOREIGN_CLASS = re.compile(r"""class=["']?[^"'=]*(?:quote|signature)""", re.IGNORECASE)
_QUOTED_LINE = re.compile(r"(?:>|&gt;)(?!!)")
_QUOTES_THE_REST = re.compile(r">>> |-{2,} ?Original Message ?-{2,}", re.IGNORECASE)
_CREDIT = re.compile(
    rf"""(?:(?P<who>.{{1,200}}?)\ (?P<verb>wrote|said|says|posted|said\ in\ [^:]{{1,80}}
        |a\ écrit\s?|schrieb|schreef|escribió|escreveu|ha\ scritto):
    | (?P<label>Quote(?:\ from)?:|Quote\ ?\([^()]{{1,80}}\)
        |(?:Quote\ )?Originally\ Posted\ by|(?:Replying|In\ reply)\ to\ @?)
      (?:\ ?\S+(?:\ \S+){{0,9}}?(?=\s*$))?)
    (?P<arrow>\s*↑)?\s*(?P<time>(?-x:{TIME}))?\s*""",
    re.IGNORECASE | re.VERBOSE,
)
_END_OF_QUOTE = re.compile(r"Click to (?:expand|shrink)(?:\.\.\.|…)?", re.IGNORECASE)
_CUT = re.compile(r"\.{3,}|…|[\[(<*-] ?snip(?:ped)? ?[\])>*-]", re.IGNORECASE)
_MARKUP = re.compile(r"\[/?\w{1,8}(?:=[^\]]{0,80})?\]|</?\w{1,8}>")
_STARTS_A_MOVE = r"(?i)\bstats?\b ?[:=]|[\[(](?!\W*ooc)[^\W\d]{3}[^\])]{0,60}\d[^\])]{1,60}\d"
"""The label of a stat, or a word and two numbers in brackets."""
_MOST_CREDITS = 20
_TELLING_WORDS = 4
"""The fewest words that mark a quote. Fewer may be alike by chance."""


@dataclass(frozen=True, slots=True)
class Earlier:
    """The words of the posts so far, which a reply may quote."""

    by_others: str = ""
    by_anyone: str = ""
    has_prose: bool = False
    """Whether the others' stories are known, and not only their tags."""

    @classmethod
    def of(cls, stories: Iterable[str], tags: Iterable[str], own: Iterable[str]) -> "Earlier":
        """The stories and tags are the others', and `own` is what the writer has posted."""
        told = list(stories)
        others = "\n".join(f" {_words(it)} " for it in (*told, *tags))
        return cls(others, "\n".join([others, *(f" {_words(it)} " for it in own)]), bool(told))

    def holds(self, text: str, *, own_too: bool = False) -> bool:
        """Whether all of its words are from them. A quote may be trimmed anywhere."""
        known = self.by_anyone if own_too else self.by_others
        parts = [words for it in _CUT.split(text) if (words := _words(it))]
        # A selection may begin or end inside a word.
        return all((it if it.count(" ") > 1 else f" {it} ") in known for it in parts)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", _MARKUP.sub("", text).casefold()))


def marked_blocks(text: str) -> Iterator[Piece]:
    """Quotes and signatures in BBCode or HTML, a piece for each line.

    One that is never closed hides nothing. One that is never opened began before the selection.
    """
    for edges in (_bbcode_edges, _html_edges):
        opened, blocks = list[re.Match[str]](), list[tuple[int, int, str]]()
        for tag, opens in edges(text):
            if opens:
                opened.append(tag)
                continue
            opening = opened.pop() if opened else tag
            start = 0 if opening is tag else opening.start()
            while blocks and blocks[-1][0] >= start:
                blocks.pop()
            blocks.append((start, tag.end(), "a signature" if "sig" in opening[0] else QUOTE))
        yield from (Piece(*it.span(), Use.MARKUP) for it in opened)
        for start, end, reason in blocks:
            lines = re.compile(".+").finditer(text, start, end)
            yield from (Piece(*it.span(), Use.UNUSED, reason) for it in lines)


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


def marked_rows(rows: Sequence[Row]) -> Iterator[Piece]:
    """The rows that are marked as quoted, by a `>` at their start."""
    is_rest_quoted = False
    for row in rows:
        is_rest_quoted = is_rest_quoted or bool(_QUOTES_THE_REST.match(row.text))
        if is_rest_quoted or _QUOTED_LINE.match(row.text):
            yield row.left_out(QUOTE)


def unmarked_rows(all_rows: Sequence[Row], earlier: Earlier) -> Iterator[Piece]:
    """Each credit such as `Harry wrote:` with what it introduces, and a quote at the very top."""
    rows = [it for it in all_rows if it.text or it.is_blanked]
    place = _uncredited_length(rows, earlier)
    yield from (it.left_out(QUOTE) for it in rows[:place])
    has_moved, credits = False, 0
    while place < len(rows) and credits < _MOST_CREDITS:
        length = 0
        if credit := _credit_in(rows[place], earlier):
            credits += 1
            length = _quote_length(credit, rows[place:], earlier, has_moved=has_moved)
        yield from (it.left_out(QUOTE) for it in rows[place : place + length])
        has_moved = has_moved or (not length and holds_move(rows[place].text))
        place += length or 1


def is_part_of_a_quote(row: Row) -> bool:
    """Whether these words of the page begin or end one."""
    return bool(_CREDIT.fullmatch(row.text) or _END_OF_QUOTE.fullmatch(row.text))


def _uncredited_length(rows: Sequence[Row], earlier: Earlier) -> int:
    """Discord shows the start of the post that is answered, after the name of its writer."""
    for place, row in enumerate(rows):
        text = re.sub(r"^@\S+\s", "", row.text)
        is_telling = len(text.split()) >= _TELLING_WORDS and not holds_move(text)
        if text and not (is_telling and earlier.holds(text)):
            return place
    return len(rows)


def _credit_in(row: Row, earlier: Earlier) -> re.Match[str] | None:
    """Find a credit in a row. Some pages run the quote on from its credit."""
    credit = _CREDIT.match(row.text)
    rest = row.text[credit.end() :] if credit else ""
    return credit if not rest or (len(rest.split()) > 1 and earlier.holds(rest)) else None


def _quote_length(
    credit: re.Match[str], rows: Sequence[Row], earlier: Earlier, *, has_moved: bool
) -> int:
    """How many rows it takes, with its credit. It is 0 if that is only a line of the story."""
    if len(rows) > 1 and not rows[1].text:
        return int(not _is_nobody(credit["who"] or ""))  # The quote itself was marked.
    is_sure, known = _is_surely_a_credit(credit), _known_length(rows, earlier)
    is_known = known > 1 or credit.end() < len(rows[0].text)
    end = next((n for n, it in enumerate(rows) if _END_OF_QUOTE.fullmatch(it.text)), 0)
    if end and (is_known or not any(_CREDIT.fullmatch(it.text) for it in rows[2:end])):
        return end + 1
    moved = _length_to_its_move(rows, known, earlier, has_moved=has_moved, is_trimmed=is_known)
    # Characters write and say things too, but their words do not end in somebody else's move.
    is_bare = credit["verb"] == "wrote" and re.fullmatch(r"\S+|(?:[A-Z]\S* ?){2,3}", credit["who"])
    is_theirs = moved and (LINK.search(rows[moved - 1].text) or earlier.holds(rows[moved - 1].text))
    if moved and (is_known or is_sure or is_bare or is_theirs):
        return moved
    if is_known:
        return known
    # Of a quote that matches nothing known, only the first line is sure.
    if is_sure or (is_bare and not earlier.has_prose and not _is_nobody(credit["who"])):
        return 1 + (len(rows) > 1 and not re.search(_STARTS_A_MOVE, rows[1].text))
    return 0


def _is_nobody(who: str) -> bool:
    return who.lower() in ("i", "he", "she", "they", "it", "we", "somebody", "someone")


def _is_surely_a_credit(credit: re.Match[str]) -> bool:
    is_dated = credit["who"] and re.search(rf"(?i){TIME}|<\S+@", credit["who"])
    return bool(credit["label"] or credit["arrow"] or credit["time"] or is_dated)


def _known_length(rows: Sequence[Row], earlier: Earlier) -> int:
    """The credit, and the rows after it that repeat the earlier posts."""
    length = start = 1
    while start < len(rows) and _CREDIT.fullmatch(rows[start].text):
        start += 1  # A quote within the quote.
    for place, row in enumerate(rows[start:], start):
        is_first = place == start
        if not earlier.holds(row.text, own_too=is_first or start > 1):
            break
        if holds_move(row.text) and not any(holds_move(it.text) for it in rows[place + 1 :]):
            break  # The writer may have rolled the very same.
        run = f"{rows[place - 1].text} {row.text}"
        is_cut = _CUT.fullmatch(row.text.strip("[]() "))
        if is_cut or len(row.text.split()) >= _TELLING_WORDS or is_first or earlier.holds(run):
            length = place + 1
    return length


def _length_to_its_move(
    rows: Sequence[Row], start: int, earlier: Earlier, *, has_moved: bool, is_trimmed: bool
) -> int:
    """A whole post ends with its link, or else with its tag. The last move is the writer's own."""
    texts = {place: rows[place].text for place in range(start, len(rows))}
    moves = [place for place, it in texts.items() if _is_tag(it) or LINK.search(it)]
    tags = [place for place, it in texts.items() if re.search(_STARTS_A_MOVE, it)]
    quoted = [n for n in moves if has_moved or any(it > n for it in tags[-1:])]
    links = [n for n in quoted if LINK.search(rows[n].text)]
    if links and sum(n < links[0] for n in quoted) <= 2:
        return links[0] + 1
    if not quoted or any(_is_tag(it.text) for it in rows[:start]):
        return 0
    # After a trimmed quote, the first of two tags may close a round and the second open the next.
    is_theirs = earlier.holds(rows[quoted[0]].text) or quoted[0] == start or not is_trimmed
    return quoted[0] + 1 if is_theirs else 0


def _is_tag(text: str) -> bool:
    return tells_roll(text) and bool(re.search(_STARTS_A_MOVE, text))
