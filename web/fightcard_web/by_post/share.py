"""`#/share/ID`: a fight's Send screen. `#/share/ID/gm` includes what is hidden from players."""

from dataclasses import replace

from markupsafe import Markup

from fightcard.core import registry
from fightcard.fight.events import Narrated, Picked
from fightcard.table.by_post import Next
from fightcard.text.markup import FORMATS, LONGEST_IN_CHAT
from fightcard.text.transcript import standing
from fightcard_web.by_post.outgoing import ForPlayers, is_sendable, is_the_gms, outgoing
from fightcard_web.by_post.receiving import title_of
from fightcard_web.by_post.sending import expose
from fightcard_web.fight import narration
from fightcard_web.seam.view import View
from fightcard_web.sharing.send_page import chosen_format, limit_of, qr_toggle, shows_qr
from fightcard_web.shell.app import App
from fightcard_web.shell.page import NOTHING, Page
from fightcard_web.shell.rendering import macro

_TEMPLATE = "by_post/share.html"


def arrive(app: App, record_id: str, _audience: str = "") -> None:
    view = View.of(app, record_id)
    if not (view.table.locked_in or isinstance(outgoing(view), ForPlayers)):
        expose(view)


def show(app: App, record_id: str, _audience: str = "") -> Page:
    view = View.of(app, record_id)
    if view.table.is_exposed or isinstance(outgoing(view), ForPlayers):
        body, bar = _ways_out(view)
    else:
        body = macro(_TEMPLATE, "secret_pick", registry.listing(view.system).has_dice)
        bar = macro(_TEMPLATE, "secret_pick_bar")
    # Painted from storage on a later visit, this would show a link that is out of date.
    page = Page("Send", body, bar, parent=f"#/fight/{view.id}", system=view.system, secret=True)
    return replace(page, awake=shows_qr(view.form))


def _ways_out(view: View) -> tuple[Markup, Markup]:
    app, form, it = view.app, view.form, outgoing(_with_draft(view))
    for_players = isinstance(it, ForPlayers)
    narrated, whole = not form.flag("bare"), form.flag("whole")
    link = it.link(narration=narrated)
    format_name = chosen_format(form, view.table.outbox.post_format)
    post_args = {"format_name": format_name, "whole": whole, "narration": narrated}
    wants_post = form.flag("fold.post", bool(view.table.outbox.post_format))
    post = it.post(format_name, whole=whole, narration=narrated) if wants_post else None
    scanned = it.link(narration=narrated, with_poster=False) if shows_qr(form) else link
    moves_first = bool(link) and not for_players and _has_yet_to_move(view)
    body = macro(
        _TEMPLATE,
        "body",
        view,
        for_players=for_players,
        is_the_gms=is_the_gms(view),
        title=title_of(view),
        standing=standing(view.fight),
        link=link,
        longest_link=0 if is_sendable(link) else LONGEST_IN_CHAT,
        has_narration=any(isinstance(event, Narrated) for event in it.view.fight.events),
        qr=qr_toggle(app, scanned) if link else NOTHING,
        formats=FORMATS,
        post=post,
        post_args=post_args,
        limit=limit_of(format_name),
        moves_first=moves_first,
        is_unsent=not for_players and it.view.table.by_post and it.view.table.outbox.unsent,
    )
    if for_players and view.table.night and not post:
        return body, macro(_TEMPLATE, "game_night", view)
    bar = macro(_TEMPLATE, "bar", view, link, post, post_args, moves_first, app.host.can_share)
    return body, bar


def _with_draft(view: View) -> View:
    """The fight as it would go now, with any narration that is typed but not yet in the log."""
    if not (drafted := narration.drafted(view)):
        return view
    table = view.table.copy()
    table.record(*drafted)
    return replace(view, table=table)


def _has_yet_to_move(view: View) -> bool:
    table = view.table
    if not table.by_post or table.next is not Next.MOVE:
        return False
    turn = view.fight.events[table.outbox.turn_start :]
    return not any(isinstance(event, Picked) and view.plays(event.seat) for event in turn)
