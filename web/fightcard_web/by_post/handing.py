"""Handing text to the clipboard or the share sheet, and what to do when the browser says no."""

from functools import partial

from markupsafe import Markup

from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.routing import action

_QR_MOST_BYTES = 2_953
_REFUSED = "The browser would not allow that. The text is selected: copy it yourself."
_DRAWN_QR = Slot[dict[str, Markup]]()


def hand_over(app: App, text: str, what: str, *, share: bool = False, shown_at: str = "") -> None:
    """The text must be in the box named `what`, on this screen or on the one at `shown_at`."""

    def finish(allowed: bool) -> None:
        if not allowed:
            if shown_at:
                app.go(shown_at)
            app.tell(_REFUSED)
            app.after_draw(partial(app.host.select_text, f"box-{what}"))
        elif not share:
            app.tell("Copied, ready to paste.")

    (app.host.share if share else app.host.copy)(text, lambda ok: app.run(partial(finish, ok)))


@action
def copy(app: App, text: str, what: str, share: bool = False) -> None:
    hand_over(app, text, what, share=share)


@action
def toggle_qr(app: App) -> None:
    app.form.values["qr"] = str(int(not app.form.flag("qr")))
    app.after_draw(partial(app.host.bring_into_view, "qr"))


def qr_code(app: App, url: str) -> Markup | None:
    """An inline SVG, unless the link is too long for any QR code."""
    if len(url.encode()) > _QR_MOST_BYTES:
        return None
    drawn = app.form.memory.get(_DRAWN_QR) or {}
    if url not in drawn:
        import segno  # Slow to import, and seldom needed.

        symbol = segno.make_qr(url, error="L")
        drawn = {url: Markup(symbol.svg_inline(omitsize=True, dark="#000", light="#fff"))}
        app.form.memory[_DRAWN_QR] = drawn
    return drawn[url]
