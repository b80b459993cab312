"""`#/host/ID`: the invitation, and then the latest view; who has each seat, and who is awaited."""

from functools import partial
from typing import Literal

from fightcard.analysis.bots.bots import SENSIBLE
from fightcard.core.protocol import Seat
from fightcard.errors import Refusal
from fightcard.night.host import seats
from fightcard.table.players.post import write_players_post
from fightcard.text.markup import FORMATS
from fightcard.text.posts import Closing
from fightcard_web.fight.moves import finish_move
from fightcard_web.night import tasks
from fightcard_web.night.finding import hosted_from, hosted_in_series
from fightcard_web.night.host import hub, seating
from fightcard_web.saved.series import tournament_of
from fightcard_web.seam.manifest import screens_of, tracker_of
from fightcard_web.seam.view import View
from fightcard_web.sharing import send_page
from fightcard_web.sharing.clipboard import Handed, hand_over
from fightcard_web.shell.app import App
from fightcard_web.shell.page import NOTHING, Page
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

_TEMPLATE = "night/host/desk.html"
_TITLE = "Game night"


def arrive(app: App, record_id: str) -> None:
    view = View.of(app, record_id)
    if not (view.table.night or _elsewhere(view)):
        seats.check_can_host(view.table)
        app.after_draw(partial(begin, app))


def show(app: App, record_id: str) -> Page:
    view, bar = View.of(app, record_id), NOTHING
    if not view.table.night:
        body = macro(_TEMPLATE, "not_hosted", _elsewhere(view))
    else:
        its_hub, night = hub.of(view), seats.night_of(view.table)
        its_hub.keep_up(view)
        link, rows = its_hub.link(view), seating.rows(view)
        if link and app.form.flag("fold.qr"):
            app.after_draw(partial(_mark_sent, view))
        body = macro(
            _TEMPLATE,
            "desk",
            view,
            its_hub.latest(view),
            link,
            qr=send_page.qr_toggle(app, link) if link else NOTHING,
            post=_post(view) if link and app.form.flag("fold.post") else "",
            formats=FORMATS,
            chosen_format=view.table.outbox.post_format,
            rows=rows,
            corners=tracker_of(view.system).corners(view),
            welcomes=night.welcomes,
        )
        is_sent = night.sent[0] == its_hub.latest(view).serial
        is_wanted = seating.must_send(view) or not (is_sent or view.table.phone_seats)
        bar = macro(_TEMPLATE, "bar", view, is_wanted, app.host.can_share)
    parent = f"#/fight/{view.id}"
    return Page(_TITLE, body, bar, parent=parent, system=view.system, secret=True, awake=True)


@action
def begin(app: App) -> None:
    """Host this fight: with the phones of its series if there are any, or else with new keys."""
    view = _view(app)
    if earlier := _elsewhere(view):
        with app.repository.together():
            hub.carry_on(earlier, view)
            _save(view)
    else:
        tasks.start(app, _begin(app, view.id))


@action
def stop(app: App) -> None:
    view = _view(app)
    hub.of(view).close()
    seats.stop_hosting(view.table)
    app.repository.save_table(view.id, view.table)
    app.go(f"#/fight/{view.id}", replace=True)
    app.tell("The game night is over. Every fighter is played on this device again.")


@action
def send(app: App, share: bool = False) -> None:
    """Hand the latest view over: as a post if a format is chosen, or else as a bare link."""
    view = _view(app)
    if not (link := hub.of(view).link(view)):
        raise Refusal("The link is not ready yet. Try again.")
    post = _post(view)
    text, what = (post, "post") if post else (link, "link")
    night = seats.night_of(view.table)
    before, desk = night.sent, f"#/host/{view.id}"
    shown_at = "" if app.route == desk else desk

    def handed(how: Handed) -> None:
        _mark_sent(view)
        if how is Handed.WITHDRAWN:
            night.sent = before
            app.repository.save_table(view.id, view.table)

    hand_over(app, text, what, share=share, shown_at=shown_at, handed=handed)


@action
def show_qr(app: App) -> None:
    app.go(f"#/host/{app.route_args[0]}")
    send_page.show_qr(app)


@action
def choose_format(app: App, name: str) -> None:
    view = _view(app)
    view.table.outbox.post_format = name
    app.repository.save_table(view.id, view.table)


@action
def hand(app: App, seat: Seat, to: Literal["gm", "free", "bot", "phone"], phone: str = "") -> None:
    view = _view(app)
    if to == "phone":
        seats.give_seat(view.table, seat, phone)
    elif to == "free":
        seats.free_seat(view.table, seat)
    else:
        seats.keep_seat(view.table, seat)
        view.table.hand_to_bot([seat], SENSIBLE if to == "bot" else "")
    _save(view)


@action
def welcome(app: App, on: bool) -> None:
    view = _view(app)
    seats.night_of(view.table).welcomes = on
    _save(view)


@action
def open_seat(app: App, id: str, seat: Seat) -> None:
    if app.route != (route := f"#/host/{id}"):
        app.go(route)
    app.form.values[f"fold.seat-{seat}"] = "1"
    app.after_draw(partial(app.host.bring_into_view, f"seat-{seat}"))


def _view(app: App) -> View:
    return View.of(app, app.route_args[0])


def _elsewhere(view: View) -> View | None:
    return hosted_from(view) or hosted_in_series(view)


def _save(view: View) -> None:
    finish_move(view, len(view.fight.events))


def _post(view: View) -> str:
    format_name, its_hub = view.table.outbox.post_format, hub.of(view)
    if format_name not in FORMATS:
        return ""
    seen, (serial, last, before) = its_hub.latest(view), seats.night_of(view.table).sent
    since = before if serial == seen.serial else last
    reminders = screens_of(view.system).by_post.thread_reminders(view)
    closing, corners = Closing(its_hub.link(view), (), reminders), tracker_of(view.system).corners
    return write_players_post(view.table, corners(view), format_name, closing, since=since)


def _mark_sent(view: View) -> None:
    if view.table.night and view.table.night.sent[0] != (seen := hub.of(view).latest(view)).serial:
        view.table.night.sent = seen.serial, seen.round, view.table.night.sent[1]
        view.app.repository.save_table(view.id, view.table)


async def _begin(app: App, record_id: str) -> None:
    crypto = app.host.crypto.calls
    signing, agreeing = await crypto.new_keys("ECDSA"), await crypto.new_keys("ECDH")
    view = View.of(app, record_id)
    if not view.table.night:
        seats.begin_hosting(view.table, signing, agreeing)
        night = seats.night_of(view.table)
        if tournament_of(app.repository, view.id):
            night.welcomes = night.leaves_wounds = False
        _save(view)
