"""A text that is too long for one QR code, as numbered frames: `FIGHTCARD 2/7 CHECKSUM LETTERS`.

The letters are the compressed text in base 32, which a QR code stores in its dense alphanumeric
mode. The checksum is of all the letters, and so also tells one set of frames from another.
"""

import re
import zlib
from contextlib import suppress

from fightcard.errors import Refusal
from fightcard.links.encoding.envelope import MAX_TEXT
from fightcard.links.encoding.letters import as_letters, from_letters

MOST_FRAMES = 150
_LETTERS_A_FRAME = 592
"""How many letters a frame holds. With the longest heading, they fill a QR code of version 13."""
_FRAME = re.compile(r"FIGHTCARD (\d{1,3})/(\d{1,3}) ([0-9A-F]{8}) ([A-Z2-7]+)")


def frames_of(text: str) -> list[str]:
    letters = as_letters(text)
    count = -(-len(letters) // _LETTERS_A_FRAME)
    if count > MOST_FRAMES or len(text.encode()) > MAX_TEXT:
        raise Refusal("This is too large to pass by QR codes. Send it as a file.")
    size, checksum = -(-len(letters) // count), _checksum(letters)
    return [
        f"FIGHTCARD {place + 1}/{count} {checksum} {letters[place * size : (place + 1) * size]}"
        for place in range(count)
    ]


def is_frame(text: str) -> bool:
    return _FRAME.fullmatch(text.strip()) is not None


class Gatherer:
    """Takes scanned texts in any order, any number of times. A frame of another set starts anew."""

    def __init__(self) -> None:
        self.needed = 0
        self._checksum = ""
        self._parts: dict[int, str] = {}

    @property
    def gathered(self) -> int:
        return len(self._parts)

    def add(self, scanned: str) -> str | None:
        """The whole text, once it is here. What is not a frame is whole by itself."""
        frame = _FRAME.fullmatch(scanned.strip())
        if frame is None:
            return scanned
        number, needed, checksum = int(frame[1]), int(frame[2]), frame[3]
        if not 1 <= number <= needed <= MOST_FRAMES:
            raise _damaged()
        if (needed, checksum) != (self.needed, self._checksum):
            self.needed, self._checksum, self._parts = needed, checksum, {}
        self._parts[number] = frame[4]
        if self.gathered < needed:
            return None
        letters = "".join(part for _, part in sorted(self._parts.items()))
        self.needed, self._parts = 0, {}
        if _checksum(letters) != checksum:
            raise _damaged()
        return _inflated(letters)


def _inflated(letters: str) -> str:
    with suppress(ValueError):
        data, is_whole = from_letters(letters, MAX_TEXT)
        if is_whole:
            return data.decode()
    raise _damaged()


def _checksum(letters: str) -> str:
    return f"{zlib.crc32(letters.encode()):08X}"


def _damaged() -> Refusal:
    return Refusal("Those QR codes do not fit together. Hold the camera steady, and try again.")
