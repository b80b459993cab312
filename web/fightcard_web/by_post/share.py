"""Sharing a fight: its link, who plays here, and posts."""

from fightcard.fight.events import Narrated, Picked
from fightcard.table.by_post import Next
from fightcard.text.markup import FORMATS
from fightcard.text.transcript import standing
from fightcard_web.by_post.handing import qr_code
from fightcard_web.by_post.sending import LONG_LINK, link_to, pass_on, post_of
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.page import NOTHING, Page
from fightcard_web.shell.rendering import macro, render

_TEMPLATE = "by_post/sharing.html"


def show(app: App, record_id: str) -> Page:
    view, form = View.of(app, record_id), app.form
    parent = f"#/fight/{view.id}"
    if view.table.private.held:
        body, bar = macro(_TEMPLATE, "seal_first"), macro(_TEMPLATE, "seal_first_bar")
        return Page("Share", body, bar, parent=parent, system=view.system)

    pass_on(view)
    narration, whole = not form.flag("bare"), form.flag("whole")
    link = link_to(view, narration=narration)
    format_name = form.text("format", view.table.private.post_format)
    if format_name not in FORMATS:
        format_name = "text"
    body = render(
        "by_post/share.html",
        view=view,
        standing=standing(view.fight),
        link=link,
        qr=qr_code(app, link) if link and form.flag("qr") else None,
        is_long=not 0 < len(link) <= LONG_LINK,
        has_narration=any(isinstance(event, Narrated) for event in view.fight.events),
        formats=[(name, markup.label, markup.home) for name, markup in FORMATS.items()],
        post=post_of(view, format_name, whole=whole, narration=narration),
        post_args={"format_name": format_name, "whole": whole, "narration": narration},
    )
    bar = macro(_TEMPLATE, "link_bar", link, app.host.can_share) if link else NOTHING
    if link and _has_yet_to_move(view):
        bar = macro(_TEMPLATE, "move_first_bar", view, link)
    # Painted from storage on a later visit, this would show a link that is out of date.
    return Page("Share", body, bar, parent=parent, system=view.system, secret=True)


def _has_yet_to_move(view: View) -> bool:
    table = view.table
    if not table.by_post or table.next is not Next.MOVE:
        return False
    turn = view.fight.events[table.private.turn_start :]
    return not any(isinstance(event, Picked) and view.plays(event.seat) for event in turn)
