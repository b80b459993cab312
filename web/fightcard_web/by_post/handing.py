"""Handing text to the clipboard or the share sheet, and what to do when the browser says no."""

from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.routing import action

_QR_MOST_BYTES = 858
"""Version 20: 105 modules with its margin, which is three pixels each across a small phone."""
_REFUSED = "The browser would not allow that. The text is selected: copy it yourself."
_DRAWN_QR = Slot[dict[str, Markup]]()


def hand_over(
    app: App,
    text: str,
    what: str,
    *,
    share: bool = False,
    shown_at: str = "",
    taken: Callable[[], None] = lambda: None,
) -> None:
    """The text must be in the box named `what`, on this screen or on the one at `shown_at`.

    `taken` is called only once the clipboard or another app has it.
    """

    def finish(allowed: bool) -> None:
        if allowed:
            taken()
            if not share:
                app.tell("Copied, ready to paste.")
            return
        if shown_at:
            app.go(shown_at)
        app.tell(_REFUSED)
        app.after_draw(partial(app.host.select_text, f"box-{what}"))

    def done(allowed: bool) -> None:
        app.run(partial(finish, allowed))

    if share:
        app.host.share(text, done, partial(app.run, partial(app.tell, "Nothing was sent.")))
    else:
        app.host.copy(text, done)


@action
def copy(app: App, text: str, what: str, share: bool = False) -> None:
    hand_over(app, text, what, share=share)


@action
def toggle_qr(app: App) -> None:
    app.form.values["qr"] = str(int(not app.form.flag("qr")))
    app.after_draw(partial(app.host.bring_into_view, "qr"))


def is_scannable(url: str) -> bool:
    return 0 < len(url.encode()) <= _QR_MOST_BYTES


def qr_code(app: App, url: str) -> Markup | None:
    """An inline SVG once it is asked for, or nothing. None if a phone could not scan it."""
    if not is_scannable(url):
        return None
    if not app.form.flag("qr"):
        return NOTHING
    drawn = app.form.memory.get(_DRAWN_QR) or {}
    if url not in drawn:
        import segno  # Slow to import, and seldom needed.

        symbol = segno.make_qr(url, error="L")
        drawn = {url: Markup(symbol.svg_inline(omitsize=True, dark="#000", light="#fff"))}
        app.form.memory[_DRAWN_QR] = drawn
    return drawn[url]
