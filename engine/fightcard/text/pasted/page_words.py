"""What a forum or a chat prints round a post: its header, its buttons and its footer."""

import re
from collections.abc import Iterator, Sequence

from fightcard.core.typed.pieces import Piece
from fightcard.text.pasted.rows import Row, ends_a_sentence, holds_move

HEADER, FOOTER = "the post’s header", "the page’s own words"

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = (
    rf"(?:{_WEEKDAY},? )?(?:{_MONTH} {_DAY},? \d{{4}}|{_DAY} {_MONTH},? \d{{4}}"
    r"|\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4})"
)
_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?(?: (?:gmt|utc|[a-z][sd]t)(?: ?[-+]\d+)?)?"
_UNIT = r"(?:moment|sec|min|hour|hr|day|week|month|year|mo|yr|[smhdwy])[a-z]{0,4}\.?"
_AGO = rf"(?:\d{{1,3}}|an?|one) ?{_UNIT} ago|just now"
TIME = (
    rf"(?:{_DATE}(?:,? (?:at |- |@ )?{_CLOCK})?|{_AGO}"
    rf"|(?:today|yesterday|(?:last )?{_WEEKDAY}|{_MONTH} {_DAY}),? (?:at )?{_CLOCK})"
)
_NAME = r"(?P<name>\S.{0,50}?)"
_BOT = r"(?P<bot> ?(?:✓ ?)?(?-i:APP|BOT))"
_NUMBER = r"(?: ?#[\d,]+)?"
_HEADERS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:(?:unread )?post(?:ed)? ?)?by:? {_NAME} ?(?:»|›|on|-|—|,|at) ?{TIME}{_NUMBER}",
        rf"(?:unread )?(?-i:Post(?:ed)?) ?by:? {_NAME}(?: ».*)?(?<![.!?])",
        rf"{_NAME}{_BOT}(?: ?[—–-]? ?(?:{TIME}|{_CLOCK}))?",
        rf"{_NAME} ?[—–•·|-] ?{TIME}{_NUMBER}",
        rf"{_NAME} (?:posted|replied|commented)(?: on)? {TIME}",
        rf"{_NAME} [—–] {_CLOCK}",
        rf"{_NAME} \[{_CLOCK}\]",
        rf"(?:posted|sent|submitted|written)?:? ?(?:on )?{TIME}(?: by {_NAME})?{_NUMBER}",
        rf"posted (?:{_MONTH} {_DAY}|{_DAY} {_MONTH})",
        rf"(?P<name>[^\s.!?]{{1,32}}) +{TIME}{_NUMBER}",
        rf"{_BOT}?(?: ?[—–•·] ?(?:{TIME}|{_CLOCK}))?(?<=.)|\[{_CLOCK}\]",
        r"« (?:reply #\d+ )?on:.{1,60}»|(?:post )?#[\d,]+|(?-i:Re|RE): \S.{0,100}",
        r"(?:joined|join date|registered|member since):? .{0,30}\d{4}.{0,12}",
        r"(?:posts|messages|reaction score|reputation|karma|likes received):? +[-+\d,./]+",
        r"(?:\S{1,32} ){0,3}used /?(?:roll|r|dice)",
        r"thread starter|(?:well-known|new|active|senior) member",
    )
]
_BUTTON = r"""top|quote|(?:post\ )?reply|like|report|share|logged|bookmark|multi-?quote|permalink
    |reply\ with\ quote|back\ to\ top|view\ profile|add\ reaction|award|upvote(?:\ \d+)?|downvote
    |report\ to\ moderator|offline|online"""
_FOOTER = re.compile(
    rf"""(?:(?:\+\ ?)?(?:{_BUTTON})(?:[\s|•·]+|$))+ | contact:(?:\ contact\ \S+)? | \(edited\)
    | (?:«\ )?last\ edit(?:ed)?(?:\ by\b|:|\ on\b).{{1,120}}
    | (?:this\ message\ was\ last\ )?edited\b.{{0,60}}(?:\d:\d\d|\d{{4}}|\ ago).{{0,60}}
    | sent\ from\ my\ [^,]{{1,60}}(?:(?<![.!?])|(?<=phone)\.) | (?:likes|reactions):\ .{{1,100}}
    | (?-i:\S.{{0,80}}\ (?:likes|people\ like|(?:people|others)\ liked)\ this(?:\ post\.?)?)
    | \d+\ (?:likes?|replies|points?) | jump\ to:? | return\ to\ “.{{1,80}}”
    | display\ posts\ from.* | \d+\ posts?\W+page\ \d+\ of\ \d+.{{0,40}}
    | click\ to\ (?:expand|shrink|see\ attachment)\W* | spoiler:?(?:\ \(?(?:show|hide)\)?)?
    | spoiler:\ .{{1,40}}\ \(?(?:show|hide)\)?""",
    re.IGNORECASE | re.VERBOSE,
)
_BEFORE_THE_WORDS = re.compile(
    rf"\s*\[(?:{TIME}|{_CLOCK})\]\s*{_BOT}? ?(?:<[^<>]{{1,40}}>|[^:\[\]]{{1,40}}:)(?!\S)"
    rf"|(?:post ?)?by \S.{{0,50}}? » {TIME}",
    re.IGNORECASE,
)
_AFTER_THE_WORDS = re.compile(r"\(edited\)\s*$")
_LONGEST_ROW = 200
_MOST_PROFILE_ROWS = 14
_LONGEST_CAPTION = 8
"""The most words in a caption."""


def header_in(row: Row) -> re.Match[str] | None:
    """Match a row that is a post's header. The match may have the groups `name` and `bot`."""
    if len(row.text) > _LONGEST_ROW or holds_move(row.text):
        return None
    text = " ".join(row.text.split())
    return next(filter(None, (it.fullmatch(text) for it in _HEADERS)), None)


def page_words(text: str, rows: Sequence[Row]) -> Iterator[Piece]:
    """A name, a rank or a title is known by standing between lines that are surely the page's."""
    captions, is_after_page, is_after_move = list[Row](), True, False
    for row in (it for it in rows if it.text):
        if header := header_in(row):
            is_nameless = not header.groupdict().get("name")
            is_a_chats = not is_nameless and re.search(r" [—–] |\b(?:APP|BOT)\b", header[0])
            if header[0].lstrip("✓ ").startswith(("APP", "BOT", "—")):
                # Discord prints the name on a line of its own, over its badge and the time.
                captions = captions[-1:]
            elif is_a_chats or not (is_after_page or (is_after_move and is_nameless)):
                captions = []
            yield from (it.left_out(HEADER) for it in (*captions, row))
            captions, is_after_page = [], True
        elif len(row.text) <= _LONGEST_ROW and _FOOTER.fullmatch(row.text):
            yield row.left_out(FOOTER)
            captions, is_after_page = captions if is_after_page else [], True
        else:
            if _is_caption(row) and len(captions) < _MOST_PROFILE_ROWS:
                captions.append(row)
            else:
                captions, is_after_page, is_after_move = [], False, holds_move(row.text)
            yield from _beside_the_words(text, row)


def _beside_the_words(text: str, row: Row) -> Iterator[Piece]:
    if before := _BEFORE_THE_WORDS.match(text, row.start, row.end):
        yield Piece(*before.span(), label=HEADER)
    if after := _AFTER_THE_WORDS.search(text, max(row.start, row.end - 20), row.end):
        yield Piece(*after.span(), label=FOOTER)


def _is_caption(row: Row) -> bool:
    is_short = len(row.text.split()) <= _LONGEST_CAPTION
    is_tag = holds_move(row.text) or re.search(r"(?i)[\[(]|\bstat", row.text)
    return is_short and not (is_tag or ends_a_sentence(row.text))
