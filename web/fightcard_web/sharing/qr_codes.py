"""Any text as a QR code or, if it is too long for one, as numbered frames that play in a loop."""

from functools import lru_cache, partial

from markupsafe import Markup

from fightcard.core.work import Work
from fightcard.errors import Refusal
from fightcard.links.encoding.frames import frames_of
from fightcard_web.shell.app import App
from fightcard_web.shell.background import job
from fightcard_web.shell.rendering import macro

_TEMPLATE = "sharing/qr_codes.html"
_MOST_BYTES = 858
"""Version 20: 105 modules with its margin, which is three pixels each across a small phone."""
_FRAME_VERSION = 13
_FRAME_WIDTH = 77
_FRAMES_A_SECOND = 3
"""The speed of a loop of codes. Any faster would count as flashing."""


def fits_one_code(text: str) -> bool:
    return len(text.encode()) <= _MOST_BYTES


def qr_code(app: App, text: str) -> Markup:
    """A phone's own camera reads a single code. Frames need the app's scanner."""
    if fits_one_code(text):
        return macro(_TEMPLATE, "single", _single(text))
    into_view = partial(app.after_draw, partial(app.host.bring_into_view, "qr"))
    drawing = job(app, "qr", text, partial(_loop, text), then=into_view)
    return drawing.result if drawing.done and drawing.result else macro(_TEMPLATE, "wait", drawing)


@lru_cache(maxsize=2)
def _single(text: str) -> Markup:
    import segno  # Slow to import, and seldom needed.

    symbol = segno.make_qr(text, error="L")
    return Markup(symbol.svg_inline(omitsize=True, dark="#000", light="#fff"))


def _loop(text: str) -> Work[Markup]:
    import segno

    try:
        frames = frames_of(text)
    except Refusal as refusal:
        return macro(_TEMPLATE, "refused", str(refusal))
    drawn: list[Markup] = []
    for frame in frames:
        yield len(drawn) / len(frames)
        # Choosing a mask takes most of the time, and compressed data looks alike under any.
        symbol = segno.make_qr(frame, error="L", version=_FRAME_VERSION, mask=0)
        drawn.append(Markup(symbol.svg_inline(dark="#000", light="#fff")))
    return macro(_TEMPLATE, "frames", drawn, _FRAME_WIDTH, len(drawn) / _FRAMES_A_SECOND)
