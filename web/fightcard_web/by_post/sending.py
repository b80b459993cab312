"""A fight on its way out: as a link, or as a post that ends with one."""

from dataclasses import dataclass

from fightcard.errors import Refusal
from fightcard.formats.links import encode_fight
from fightcard.text.markup import FORMATS
from fightcard.text.posts import fits, latest_turn, write_post
from fightcard_web.by_post.handing import hand_over
from fightcard_web.fight import moves
from fightcard_web.seam.manifest import screens_of, tracker_of
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.routing import action

LONG_LINK = 2_000
"""Past this, chat apps and forums begin to cut links."""


@dataclass(frozen=True, slots=True)
class Post:
    text: str
    shortened: bool = False
    """Its link leaves out the narration, so that it fits."""
    too_long: bool = False


def link_to(view: View, *, narration: bool = True) -> str:
    """Empty if the fight is past a link's limits."""
    try:
        return f"{view.app.host.address}#/f/{encode_fight(view.fight, narration=narration)}"
    except Refusal:
        return ""


def post_of(view: View, format_name: str, *, whole: bool = False, narration: bool = True) -> Post:
    start = 0 if whole else latest_turn(view.fight)
    if view.table.by_post:
        start = min(start, view.table.private.turn_start)
    tags = screens_of(view.system).by_post.tags(view)

    def written(*, narration: bool) -> str:
        return write_post(view.fight, format_name, start, link_to(view, narration=narration), tags)

    text = written(narration=narration)
    if fits(text, format_name):
        return Post(text)
    shorter = written(narration=False)
    return (
        Post(shorter, shortened=True) if fits(shorter, format_name) else Post(text, too_long=True)
    )


def pass_on(view: View) -> None:
    """Whatever shows or copies the link calls this first."""
    private = view.table.private
    before = (private.unsent, private.undo_floor, len(private.held))
    view.table.pass_on()
    if before != (private.unsent, private.undo_floor, len(private.held)):
        view.app.repository.save_table(view.id, view.table)


def _add_draft(view: View) -> None:
    """Narration that was typed but not yet added is surely meant to go too."""
    if view.form.text("narration").strip():
        seat, _ = tracker_of(view.system).narrator(view)
        moves.narrate(view.app, seat=seat if seat is not None and view.plays(seat) else None)


def _remember_format(view: View, format_name: str) -> None:
    view.table.private.post_format = format_name
    view.app.repository.save_table(view.id, view.table)


@action
def send(app: App, format_name: str = "") -> None:
    """In one tap from the fight screen, unless it is too long and needs the share screen."""
    view = View.of(app, app.route_args[0])
    _add_draft(view)
    pass_on(view)
    _remember_format(view, format_name)
    share_screen = f"#/share/{view.id}"
    if format_name:
        post = post_of(view, format_name)
        text, what, too_long = post.text, "post", post.too_long
    else:
        text, what = link_to(view), "link"
        too_long = not 0 < len(text) <= LONG_LINK
    if too_long:
        app.go(share_screen)
    else:
        share = app.host.can_share and not format_name
        hand_over(app, text, what, share=share, shown_at=share_screen)


@action
def copy_link(app: App) -> None:
    view = View.of(app, app.route_args[0])
    pass_on(view)
    hand_over(app, link_to(view), "link", shown_at=f"#/share/{view.id}")


@action
def seal_and_share(app: App) -> None:
    pass_on(View.of(app, app.route_args[0]))


@action
def copy_post(app: App, format_name: str, whole: bool, narration: bool) -> None:
    view = View.of(app, app.route_args[0])
    _remember_format(view, format_name)
    hand_over(app, post_of(view, format_name, whole=whole, narration=narration).text, "post")


@action
def save_post(app: App, format_name: str, whole: bool, narration: bool) -> None:
    post = post_of(View.of(app, app.route_args[0]), format_name, whole=whole, narration=narration)
    app.host.download(f"fightcard-post.{FORMATS[format_name].extension}", post.text, "text/plain")
