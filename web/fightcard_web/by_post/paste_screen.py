"""The paste box, for a link that would not open by a tap."""

from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render


def show(app: App) -> Page:
    return paste_page(app)


def paste_page(app: App, fault: str = "") -> Page:
    pasted = bool(app.form.text("pasted").strip())
    label = "Open it" if pasted else "Paste and open"
    return Page(
        "Open a link",
        render("by_post/paste_screen.html", form=app.form, fault=fault),
        macro("ui/controls.html", "button", label, "by_post.pasting.paste", "primary"),
        secret=pasted or bool(fault),
        harmless=("pasted",),
    )
