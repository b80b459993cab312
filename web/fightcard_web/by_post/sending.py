"""The actions that send a fight, and when its move counts as sent.

It does once the clipboard has taken it, or the player says so. A share sheet never tells whether
anything went, so after one the move is only offered.
"""

from functools import partial

from fightcard.fight.moment import Moment
from fightcard.text.markup import FORMATS
from fightcard_web.by_post.outgoing import (
    FOR_A_GM,
    ForPlayers,
    Outgoing,
    Post,
    is_sendable,
    outgoing,
)
from fightcard_web.fight import narration
from fightcard_web.seam.view import View
from fightcard_web.sharing.clipboard import Handed, hand_over
from fightcard_web.sharing.saving_files import File, save_file
from fightcard_web.sharing.send_page import limit_of
from fightcard_web.shell.app import App
from fightcard_web.shell.routing import action


def expose(view: View) -> None:
    """Whatever shows or hands over a move calls this first."""
    if view.table.expose():
        view.app.repository.save_table(view.id, view.table)


def send_text(view: View, text: str, what: str, *, share: bool = False, remark: str = "") -> None:
    """Hand over a text that tells this device's move, as `hand_over` does."""
    expose(view)
    _hand_over(view, text, what, share=share, remark=remark, is_the_move=True)


def _hand_over(
    view: View, text: str, what: str, *, share: bool, remark: str, is_the_move: bool
) -> None:
    is_on_screen = view.app.route.startswith("#/share/") or what not in ("link", "post")
    hand_over(
        view.app,
        text,
        what,
        share=share,
        remark=remark,
        shown_at="" if is_on_screen else f"#/share/{view.id}",
        handed=partial(_note, view, view.now) if is_the_move else lambda _: None,
    )


def _note(view: View, sent: Moment, how: Handed) -> None:
    # A share sheet can stay open while the fight moves on in another tab.
    if view.app.repository.table(view.id) is view.table and view.now is sent:
        outbox = view.table.outbox
        outbox.unsent = outbox.unsent and how is not Handed.COPIED
        outbox.offered = outbox.unsent and how is Handed.OFFERED
        view.app.repository.save_table(view.id, view.table)


def _ready(app: App, format_name: str | None = None) -> Outgoing:
    """The route's fight, with its typed narration added and the way of posting remembered."""
    view = View.of(app, app.route_args[0])
    narration.add_draft(view)
    it = outgoing(view)
    if not isinstance(it, ForPlayers):
        view.table.expose()
    if format_name is not None:
        view.table.outbox.post_format = format_name
    app.repository.save_table(view.id, view.table)
    return it


def _send(it: Outgoing, text: str, what: str, *, share: bool = False, remark: str = "") -> None:
    """Send a link or a post. Nobody can answer what players see, so that leaves a move unsent."""
    is_the_move = not isinstance(it, ForPlayers)
    _hand_over(it.view, text, what, share=share, remark=remark, is_the_move=is_the_move)


def _send_post(it: Outgoing, post: Post, format_name: str) -> None:
    remark = ""
    if post.shortened:
        remark = f"To fit {limit_of(format_name)}, its link leaves out the narration."
    elif post.too_long:
        remark = f"It is over {limit_of(format_name)}."
    _send(it, post.text, "post", remark=remark)


@action
def send(app: App, format_name: str = "") -> None:
    """Send from the fight screen in one tap, unless the Send screen has a choice to make."""
    it = _ready(app, format_name)
    post, link = (it.post(format_name), "") if format_name else (None, it.link())
    if isinstance(it, ForPlayers) or (post.too_long if post else not is_sendable(link)):
        app.go(f"#/share/{it.view.id}")
    elif post:
        _send_post(it, post, format_name)
    else:
        _send(it, link, "link", share=app.host.can_share)


@action
def send_link(app: App, narration: bool = True, share: bool = False) -> None:
    it = _ready(app, "")
    _send(it, it.link(narration=narration), "link", share=share)


@action
def sent_by_hand(app: App) -> None:
    view = _ready(app).view
    _note(view, view.now, Handed.COPIED)
    if app.route != f"#/fight/{view.id}":
        app.back(f"#/fight/{view.id}")


@action
def go_on(app: App) -> None:
    expose(View.of(app, app.route_args[0]))


@action
def for_a_gm(app: App, chosen: bool) -> None:
    """Switch to or from the GM's link in place, so Back never shows the whole fight unasked."""
    app.go(f"#/share/{app.route_args[0]}" + f"/{FOR_A_GM}" * chosen, replace=True)


@action
def copy_post(app: App, format_name: str, whole: bool, narration: bool) -> None:
    it = _ready(app, format_name)
    _send_post(it, it.post(format_name, whole=whole, narration=narration), format_name)


@action
def save_post(app: App, format_name: str, whole: bool, narration: bool) -> None:
    """A file has room for the narration in the link too."""
    it = _ready(app, format_name)
    text = it.unabridged(format_name, whole=whole, narration=narration)
    save_file(app, File(f"fightcard-post.{FORMATS[format_name].extension}", text, "text/plain"))
