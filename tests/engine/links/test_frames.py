"""Long texts as numbered QR frames."""

import base64
import zlib
from random import Random

import pytest
import segno

from fightcard.errors import Refusal
from fightcard.links.encoding.frames import MOST_FRAMES, Gatherer, frames_of
from support import causes


def noise(size, seed=0):
    return "悟空\n" + Random(seed).randbytes(size).hex()


def gathered(frames):
    gatherer = Gatherer()
    return [text for frame in frames if (text := gatherer.add(frame)) is not None]


@pytest.mark.parametrize("size", [1, 330, 1_000, 20_000])
def test_frames_are_gathered_in_any_order_and_any_number_of_times(size):
    *rest, last = frames_of(noise(size))
    seen = rest * 2
    Random(size).shuffle(seen)
    assert gathered([*seen, last]) == [noise(size)]


def test_the_fullest_frame_fits_its_qr_code():
    frames = frames_of(noise(47_000))
    assert len(frames) > 100
    fullest = f"FIGHTCARD {MOST_FRAMES}/{MOST_FRAMES} FFFFFFFF {'A' * 592}"
    assert max(map(len, frames)) <= len(fullest)
    assert segno.make_qr(fullest, error="L", mask=0).version == 13


def test_another_set_starts_afresh():
    first, second = frames_of(noise(1_000)), frames_of(noise(1_000, seed=1))
    assert gathered([first[0], *second[1:], *first[1:]]) == []
    assert gathered([first[0], *second]) == [noise(1_000, seed=1)]


def test_any_other_code_is_whole_by_itself():
    assert gathered(["https://example.org/#/f/FC1f"]) == ["https://example.org/#/f/FC1f"]


def test_too_much_is_refused_before_it_is_drawn():
    with pytest.raises(Refusal, match=causes.TOO_LARGE):
        frames_of(noise(60_000))


def test_altered_or_overblown_frames_are_refused():
    frames = frames_of(noise(1_000))
    letters = base64.b32encode(zlib.compress(b" " * 5_000_000)).decode().rstrip("=")
    for bad in (
        [frames[0][:-1], *frames[1:]],
        [frames[0].replace(" 1/", " 9/")],
        [f"FIGHTCARD 1/1 {zlib.crc32(letters.encode()):08X} {letters}"],
    ):
        with pytest.raises(Refusal):
            gathered(bad)


def test_a_released_frame_still_reads():
    assert gathered(["FIGHTCARD 1/1 AF5E8D4E PDNIXSR7XQNAABHKAI4A"]) == ["Zoë"]
