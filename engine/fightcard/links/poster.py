"""A link's poster, `#/f/CODE/POSTER`: a summary that the page can show before Python has loaded.

static/js/page/first-screen.js reads it. Anybody can write one, so it is only ever shown as text and
compared with the fight; nothing is taken from it.
"""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from string import ascii_letters, digits

from fightcard.fight.fight import Fight
from fightcard.text.markup import LONGEST_IN_CHAT
from fightcard.text.transcript import score_text

MOST_LETTERS = 240
# Without C and F no poster, even a damaged one, can be mistaken for the start of a code.
ALPHABET = "".join(sorted(set(digits + ascii_letters) - set("CF")))

_MOST_GAUGES = 2
_PADDING = re.compile(r"%[0-9A-Fa-f]{2}|[^0-9A-Za-z]")
_SEPARATORS = re.compile(r"[\t\n]")
_NUMBERS = re.compile(r"-?\d+")


class Stage(StrEnum):
    RUNNING = "r"
    OVER = "o"
    CHALLENGE = "c"


@dataclass(frozen=True, slots=True)
class Corner:
    name: str
    """The fighter's name. It is empty for one of a crowd who did not fit."""
    score: str = ""
    marked: bool = False
    """Whether it is this fighter's move or, once the fight is over, they won."""


@dataclass(frozen=True, slots=True)
class Poster:
    system: str
    stage: Stage
    round: int
    corners: tuple[Corner, ...]


def of_fight(fight: Fight) -> Poster:
    marked = fight.ending.winners if fight.ending else fight.now.movers
    corners = tuple(
        Corner(_one_line(name), _one_line(score_text(fight, seat, _MOST_GAUGES)), seat in marked)
        for seat, name in enumerate(fight.names)
    )
    stage = Stage.OVER if fight.ending else Stage.RUNNING
    return Poster(fight.header.system, stage, fight.now.round, corners)


def of_challenge(system_id: str, names: Sequence[str]) -> Poster:
    """The poster of fighters who wait for an opponent."""
    return Poster(system_id, Stage.CHALLENGE, 1, tuple(Corner(_one_line(it)) for it in names))


def attach(link: str, poster: Poster) -> str:
    """The link with its poster, unless that would make it too long."""
    letters = encode(poster)
    longer = f"{link}/{letters}"
    return longer if letters and len(longer) <= LONGEST_IN_CHAT else link


def misleads(route: str, truth: Poster) -> bool:
    """Whether a route or link has a poster that says otherwise. A damaged one is never shown."""
    parts = route.rpartition("#")[2].split("/")
    claim = decode(parts[3]) if len(parts) > 3 else None
    if claim is None:
        return False
    return (
        replace(claim, corners=()) != replace(truth, corners=())
        or len(claim.corners) != len(truth.corners)
        or not all(map(_agrees, claim.corners, truth.corners))
    )


def encode(poster: Poster) -> str:
    """A poster's letters, naming as many fighters as fit, the marked first. Empty if none does."""
    corners = list(poster.corners)
    for seat in sorted(range(len(corners)), key=lambda seat: (corners[seat].marked, -seat)):
        rows = [f"{poster.system}\t{poster.stage}\t{poster.round}"]
        rows += (f"{'*' * it.marked}\t{it.name}\t{it.score}" for it in corners)
        letters = _spell(zlib.compress("\n".join(rows).encode(), 9))
        if len(letters) <= MOST_LETTERS:
            return letters
        corners[seat] = Corner("", marked=corners[seat].marked)
    return ""


def decode(text: str) -> Poster | None:
    """The poster in a text, or nothing if it is damaged."""
    letters = _PADDING.sub("", text)
    if len(letters) > MOST_LETTERS:
        return None
    try:
        head, *rows = zlib.decompress(_read(letters)).decode().split("\n")
        system, stage, round_number = head.split("\t")
        cells = (row.split("\t") for row in rows)
        corners = tuple(Corner(name, score, bool(mark)) for mark, name, score in cells)
        return Poster(system, Stage(stage), int(round_number), corners)
    except (ValueError, zlib.error):
        return None


def _agrees(claim: Corner, truth: Corner) -> bool:
    if claim.marked != truth.marked:
        return False
    # Only a score's numbers count, since the sender's version of the app may word it otherwise.
    same_score = _NUMBERS.findall(claim.score) == _NUMBERS.findall(truth.score)
    return not claim.name or (claim.name == truth.name and same_score)


def _one_line(text: str) -> str:
    return _SEPARATORS.sub(" ", text)


def _spell(data: bytes) -> str:
    number, letters = int.from_bytes(data), ""
    while number:
        number, digit = divmod(number, len(ALPHABET))
        letters = ALPHABET[digit] + letters
    return letters


def _read(letters: str) -> bytes:
    number = 0
    for letter in letters:
        number = number * len(ALPHABET) + ALPHABET.index(letter)
    return number.to_bytes((number.bit_length() + 7) // 8)
