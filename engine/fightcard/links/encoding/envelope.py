"""The outside of a code: `FC`, version, kind, length, body, checksum.

A code states its own length, so it can be found in a sentence or across wrapped lines. Later
versions must keep this outside, so that an old app can tell a newer link from a damaged one.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from zlib import crc32

from fightcard.errors import Refusal
from fightcard.links.encoding import base62
from fightcard.links.kinds import Kind, route_to

WITH_EDITION, WITH_IDENTITY = 2, 3
"""The versions after the first. A code has the lowest one that can hold it."""
MAX_TEXT = 4_000_000
"""How many characters are searched for a code."""

_KINDS_AT_3 = (Kind.CHARACTER, Kind.FIGHT, Kind.CHALLENGE, Kind.EDITION, Kind.VIEW, Kind.STUDY)
_FIELDS_SINCE_3 = frozenset({"lineage", "powers", "conditions"})
"""The fields of editions and sheets that an app of version 2 would refuse as unknown."""
_MOST_WRECKS = 50
"""The most damaged codes that a search tries, since each may cost a checksum of the whole text."""
_LENGTH_LETTERS = 4
_CHECK_LETTERS = 6
_HEAD_LETTERS = 4 + _LENGTH_LETTERS
# A length starts with a digit, which tells a code from "UFC 1 fans" once the spaces are gone.
_HEAD = re.compile(r"FC\d[a-z](?=\d)")
# Line breaks, quoting marks, soft hyphens and the tags with which forums break long words.
_PADDING = re.compile(r"<w?br ?/?>|&shy;|%0[AD]|%20|[^0-9A-Za-z<&%]+|[<&%]")
_TAIL_PART = re.compile(r"/(?:(?:by|gm)[0-9a-f]{1,99}|bot)(?![0-9A-Za-z])")
# A code's checksum, then any poster, then the tail of a fight's address.
_TAIL = re.compile(rf"(\w{{6}})(?:/\w{{1,240}})??((?:{_TAIL_PART.pattern}){{1,3}})")
_ELLIPSIS = re.compile(r"(?:https?://|#/|FC\d[a-z])\S{0,200}?(?: |%20)?(?:\.\.\.|…|%E2%80%A6)")
_LETTERS_FOR_ELLIPSIS = 50_000


@dataclass(frozen=True, slots=True)
class Search:
    """All that a text holds."""

    routes: list[str]
    """One for each whole code, in the order of the text. A repeated one counts where it is last."""
    fault: Refusal | None
    """What is wrong with any code that is not among them."""


def damaged(advice: str = "Ask for it again, and copy all of it.") -> Refusal:
    return Refusal(f"This link is incomplete or damaged. {advice}")


def shortened() -> Refusal:
    return damaged(
        "A forum or a chat app has shortened it with “…”. Tap the link there, or press on it and "
        "copy its address."
    )


def too_new() -> Refusal:
    return Refusal("This link was made by a newer Fightcard. Update the app to open it.")


def lowest_version(edition: Mapping[str, object], *sheets: Mapping[str, object]) -> int:
    """The first version whose apps can read this edition and these sheets, as they are written."""
    if any(it.keys() & _FIELDS_SINCE_3 for it in (edition, *sheets)):
        return WITH_IDENTITY
    return WITH_EDITION if edition else 1


def wrap(kind: Kind, body: bytes, version: int = 1) -> str:
    letters = base62.encode(body)
    unchecked = f"FC{version}{kind}{base62.spell(len(letters), _LENGTH_LETTERS)}{letters}"
    return unchecked + _checksum(unchecked)


def unwrap(kind: Kind, text: str) -> bytes:
    return unwrap_versioned(kind, text)[1]


def unwrap_versioned(kind: Kind, text: str) -> tuple[int, bytes]:
    found, code = find_code(text)
    if found is not kind:
        raise Refusal(f"This is {found.called}, not {kind.called}.")
    body = base62.decode(code[_HEAD_LETTERS:-_CHECK_LETTERS])
    if body is None:
        raise damaged()
    return int(code[2]), body


def mentions_code(text: str, kind: Kind | None = None) -> bool:
    """Whether anything in the text so much as starts like a code, or like one of this kind."""
    heads = _HEAD.finditer(_PADDING.sub("", text[:MAX_TEXT]))
    return any(kind in (None, head[0][-1]) for head in heads)


def looks_shortened(text: str) -> bool:
    """Whether an address in the text breaks off in dots, as phpBB shows a long one."""
    return _ELLIPSIS.search(text[-_LETTERS_FOR_ELLIPSIS:]) is not None


def find_code(text: str) -> tuple[Kind, str]:
    """The one whole code in a text, and what it holds."""
    codes, has_wreck = _codes(text)
    if len(codes) > 1:
        raise Refusal("There are several different links here. Give only the one that you want.")
    if has_wreck or (not codes and looks_shortened(text)):
        raise _wrecked(text)
    if not codes:
        raise damaged("There is no Fightcard code in it.")
    if not _is_known(codes[0]):
        raise too_new()
    return Kind(codes[0][3]), codes[0]


def search(text: str) -> Search:
    """Every link in a text, such as a whole chat."""
    codes, has_wreck = _codes(text)
    tails = dict(_TAIL.findall(text)) if _TAIL_PART.search(text) else {}
    routes = [route_to(it) + tails.get(it[-_CHECK_LETTERS:], "") for it in codes if _is_known(it)]
    fault = _wrecked(text) if has_wreck else too_new() if len(routes) < len(codes) else None
    return Search(routes, fault)


def _codes(text: str) -> tuple[list[str], bool]:
    """The whole codes, and whether any other is damaged."""
    if len(text) > MAX_TEXT:
        raise Refusal(f"This text is too long to hold a link: over {MAX_TEXT:,} characters.")
    whole: dict[str, None] = {}
    wrecks = []
    for code, is_whole in _candidates(_PADDING.sub("", text)):
        if is_whole:
            whole[code] = whole.pop(code, None)
        else:
            wrecks.append(code)
        if len(wrecks) == _MOST_WRECKS:
            break
    # A forum may show a shortened copy beside the link. Any other wreck could be the one meant.
    return list(whole), bool(set(wrecks) - {code[:_HEAD_LETTERS] for code in whole})


def _is_known(code: str) -> bool:
    newest = WITH_IDENTITY if code[3] in _KINDS_AT_3 else WITH_EDITION
    return code[3] in tuple(Kind) and 1 <= int(code[2]) <= newest


def _wrecked(text: str) -> Refusal:
    return shortened() if looks_shortened(text) else damaged()


def _checksum(text: str) -> str:
    # A CRC catches every change of one letter, which a hash only very probably does.
    return base62.spell(crc32(text.encode()), _CHECK_LETTERS)


def _candidates(letters: str) -> Iterator[tuple[str, bool]]:
    """Whatever starts like a code, and whether its checksum holds."""
    position = 0
    while head := _HEAD.search(letters, position):
        length = base62.number_of(letters[head.end() : head.end() + _LENGTH_LETTERS])
        end = head.start() + _HEAD_LETTERS + length + _CHECK_LETTERS
        code = letters[head.start() : end]
        is_whole = end <= len(letters) and code.endswith(_checksum(code[:-_CHECK_LETTERS]))
        yield (code if is_whole else code[:_HEAD_LETTERS]), is_whole
        position = end if is_whole else head.end()
