"""The Send page of anything but a fight: a character, an edition, a challenge, a study."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import markupsafe

from fightcard.text.markup import FORMATS, LONGEST_IN_CHAT, Markup, unpinged
from fightcard.text.posts import fits
from fightcard_web.sharing.qr_codes import qr_code
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.page import NOTHING, Page, Redirect
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

_TEMPLATE = "sharing/send_page.html"
_ROUTE = "#/send"
_QR = "fold.qr"
_HELD = Slot[tuple["Sendable", str, str]]()
"""What `#/send` shows, with its parent route and its system."""


@dataclass(frozen=True, slots=True)
class AsFile:
    """A button that saves the thing as a file."""

    action: str
    args: Mapping[str, object] = field(default_factory=dict)
    label: str = "Save as a file"


@dataclass(frozen=True, slots=True)
class Sendable:
    name: str
    about: str
    """What its receiver gets, in a sentence or two."""
    link: str
    """The link to send. It is empty for what travels only as a post or a file."""
    scanned: str = ""
    """A shorter form of the link for the QR code, if there is one."""
    post: Callable[[Markup, str], str] | None = None
    """Writes it as a post in a format, ending with the link that it is given, if any."""
    files: Sequence[AsFile] = ()
    """The files on offer, the usual one first."""

    @property
    def is_long(self) -> bool:
        return len(self.link) > LONGEST_IN_CHAT


def send_page(app: App, it: Sendable, *, parent: str = "#/", system: str = "") -> Page:
    """The big button sends the link, or a file if chat apps would cut it, or the post on show."""
    form, post, shown = app.form, "", NOTHING
    if it.post and (form.flag("fold.post") or not it.link):
        name = chosen_format(form)
        posts = [unpinged(it.post(FORMATS[name], link)) for link in (it.link, "")]
        post = next((text for text in posts if fits(text, name)), posts[0])
        limit = "" if fits(post, name) else limit_of(name)
        shown = macro(_TEMPLATE, "the_post", form, post, FORMATS, name, limit, post != posts[0])
    file_leads = bool(it.files) and (it.is_long or not it.link) and not post
    qr = qr_toggle(app, it.scanned or it.link) if it.link else NOTHING
    body = macro(_TEMPLATE, "body", form, it, qr, shown, file_leads)
    bar = macro(_TEMPLATE, "bar", it, post, app.host.can_share, file_leads)
    return Page("Send", body, bar, parent=parent, system=system, secret=True, awake=shows_qr(form))


def go_to_send(app: App, it: Sendable, *, system: str = "") -> None:
    """Open the Send screen for something that no address names, such as a study's result."""
    app.form_of(_ROUTE).memory[_HELD] = it, app.route, system
    app.go(_ROUTE)


def show(app: App) -> Page | Redirect:
    if _HELD not in app.form.memory:  # After a reload.
        return Redirect(next((it for it in app.host.trail[-1:] if it != _ROUTE), "#/"))
    it, parent, system = app.form.memory[_HELD]
    return send_page(app, it, parent=parent, system=system)


def chosen_format(form: Form, usual: str = "") -> str:
    name = form.text("format", usual)
    return name if name in FORMATS else "text"


def limit_of(format_name: str) -> str:
    """A format's limit in words, such as "the 2,000 characters of a post on Discord"."""
    markup = FORMATS[format_name]
    return f"the {markup.limit or 0:,} characters of a post on {markup.home}"


def shows_qr(form: Form) -> bool:
    """Whether a QR code is on show. The screen should stay awake: a loop can take a minute."""
    return form.flag(_QR)


def qr_toggle(app: App, text: str) -> markupsafe.Markup:
    """A chip that shows the text as a QR code. The code is drawn only once it is asked for."""
    shown = qr_code(app, text) if shows_qr(app.form) else NOTHING
    return macro("sharing/parts.html", "qr_toggle", shown)


@action
def toggle_qr(app: App) -> None:
    show_qr(app, is_shown=not shows_qr(app.form))


def show_qr(app: App, *, is_shown: bool = True) -> None:
    app.form.values[_QR] = str(int(is_shown))
    app.after_draw(partial(app.host.bring_into_view, "qr"))
