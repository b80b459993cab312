"""`#/moves/ID`: every move in a pasted chat or forum page, to check and then play with one tap."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from fightcard.core.protocol import Seat
from fightcard.errors import Refusal
from fightcard.links.encoding import envelope
from fightcard.links.kinds import Kind
from fightcard.night import codes
from fightcard.night.codes import SealedParcel
from fightcard.night.host import playing, seats
from fightcard.night.host.previews import Preview, preview_of
from fightcard.night.moves import Parcel
from fightcard.table.table import Table
from fightcard.text.pasted.threads import Post
from fightcard_web.fight.moves import finish_move
from fightcard_web.night import tasks
from fightcard_web.night.finding import hosted_from
from fightcard_web.night.host import thread
from fightcard_web.seam.manifest import screens_of, tracker_of
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.page import Page, Redirect
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

_TEMPLATE = "night/host/inbox.html"
_MOST_PARCELS = 200
"""The most moves read from a page's end. A later one holds any earlier that still counts."""
_NOT_HERE = (
    "This is a player’s move, and only their GM can read it. Open it on the device that hosts "
    "that fight."
)


@dataclass(slots=True)
class _Paste:
    text: str
    parcels: list[tuple[str, Parcel]] = field(default_factory=list)
    """The decrypted parcels, each after its sender's key, in the order of the text."""
    faults: list[str] = field(default_factory=list)
    is_read: bool = False
    posts: list[Post] = field(default_factory=list)
    """The posts of writers who play without the app."""
    trial: tuple[object, list[thread.Entered]] | None = None
    """What came of them on a copy of the table, after all that it depends on."""


_PASTE = Slot[_Paste]()


def fight_of(app: App, sealed: SealedParcel) -> View:
    table = app.repository.table(sealed.record)
    if table is None:
        raise Refusal(_NOT_HERE)
    if view := hosted_from(View(app, sealed.record, table)):
        return view
    raise Refusal("This is a move for a fight that is no longer being hosted.")


def taker_of(app: App, text: str, routes: Sequence[str], awaiting: View | None) -> View | None:
    """The hosted fight for which a paste has moves or posts. `routes` are those of its links."""
    for route in reversed(routes):
        with suppress(Refusal):
            if route[2] == Kind.MOVE:
                return fight_of(app, codes.decode_parcel(route))
            if route[2] == Kind.HOSTED_VIEW and not awaiting:
                seen = codes.decode_view(route).view
                awaiting = hosted_from(View.of(app, seen.record or seen.fight))
    return awaiting if awaiting and thread.posts_in(awaiting, text) else None


def open_text(view: View, text: str) -> None:
    """Show a paste's moves: in the place of Receive or of a link, or on top of the fight."""
    app, paste = view.app, _Paste(text, posts=thread.posts_in(view, text))
    app.go(f"#/moves/{view.id}", replace=not app.route.startswith("#/fight/"))
    app.form.values.clear()
    app.form.memory[_PASTE] = paste
    tasks.start(app, _read(view, paste))


def show(app: App, record_id: str) -> Page | Redirect:
    view, paste = View.of(app, record_id), app.form.memory.get(_PASTE)
    if paste is None or not view.table.night:
        return Redirect(f"#/fight/{record_id}")
    previews, corners = _previews(view, paste), tracker_of(view.system).corners(view)
    posts = _trial(view, paste) if paste.is_read and paste.posts else []
    writers = thread.writers(view.table)
    return Page(
        "Moves",
        macro(_TEMPLATE, "body", view, paste, previews, posts, writers, corners),
        macro(_TEMPLATE, "bar", view, len(previews) + sum(bool(it.told) for it in posts)),
        parent=f"#/fight/{view.id}",
        system=view.system,
        secret=True,
        passing=not paste.posts,
    )


@action
def play(app: App) -> None:
    view, paste = View.of(app, app.route_args[0]), app.form.memory.get(_PASTE)
    if paste is None:
        return
    phones = seats.night_of(view.table).phones
    before = {(id, number) for id, phone in phones.items() for number in phone.refused}
    count = len(_previews(view, paste))
    start = len(view.fight.events)
    try:
        entered = _play_all(view.table, paste, _chosen(app, paste))
    finally:
        finish_move(view, start)
    refused = sum((id, it) not in before for id, phone in phones.items() for it in phone.refused)
    paste.posts, paste.parcels = [it.post for it in entered if not it.is_done], []
    app.form.values.clear()
    if not paste.posts:
        app.form.memory.pop(_PASTE)
        _go_on(view)
    if refused:
        app.tell(f"{refused} of {count} could not be played. Your next update tells them why.")
    elif paste.posts:
        app.tell("The rest is played. What is left here needs your eye.")


@action
def leave_out(app: App, place: int) -> None:
    if paste := app.form.memory.get(_PASTE):
        del paste.posts[place : place + 1]
        app.form.values.clear()


@action
def mend(app: App, place: int) -> None:
    """Open one post on the fight's screen, where each of its parts can be corrected."""
    view, paste = View.of(app, app.route_args[0]), app.form.memory.get(_PASTE)
    for post in paste.posts[place : place + 1] if paste else ():
        leave_out(app, place)
        app.go(f"#/fight/{view.id}")
        screens_of(view.system).by_post.read_post(view, post.text)


def _go_on(view: View) -> None:
    """Go to the fight or, if nothing is left for the host to play, on to sending the view."""
    table, night = view.table, seats.night_of(view.table)
    is_ours = any(seat not in (*table.phone_seats, *night.free) for seat in table.movers)
    if night.authors and not is_ours:
        view.app.go(f"#/host/{view.id}", replace=True)
    else:
        view.app.back(f"#/fight/{view.id}")


def _chosen(app: App, paste: _Paste) -> dict[int, Seat]:
    """The fighters that the host has named for posts."""
    named = {place: app.form.number(f"writer.{place}", -1) for place in range(len(paste.posts))}
    return {place: seat for place, seat in named.items() if seat >= 0}


def _play_all(table: Table, paste: _Paste, chosen: dict[int, Seat]) -> list[thread.Entered]:
    for sender, parcel in paste.parcels:
        playing.take(table, sender, parcel)
    return thread.enter(table, paste.posts, chosen)


def _trial(view: View, paste: _Paste) -> list[thread.Entered]:
    chosen = _chosen(view.app, paste)
    sources = view.now, len(view.fight.events), list(paste.posts), chosen
    if paste.trial is None or paste.trial[0] != sources:
        paste.trial = sources, _play_all(view.table.copy(), paste, chosen)
    return paste.trial[1]


def _previews(view: View, paste: _Paste) -> list[Preview]:
    """Each move that is new, once."""
    moves = {
        (sender, move.number): move
        for sender, parcel in paste.parcels
        for move in playing.unheard(view.table, sender, parcel)
    }
    return [preview_of(view.table, move) for move in moves.values()]


async def _read(view: View, paste: _Paste) -> None:
    crypto, night = view.app.host.crypto.calls, seats.night_of(view.table)
    search = envelope.search(paste.text)
    routes = dict.fromkeys(it for it in search.routes if it[2] == Kind.MOVE)
    faults = [str(search.fault)] if search.fault else []
    for route in list(routes)[-_MOST_PARCELS:]:
        try:
            sealed = codes.decode_parcel(route)
            paste.parcels.append((sealed.sender, await codes.open_parcel(crypto, night, sealed)))
        except Refusal as refusal:
            faults.append(str(refusal))
    paste.faults, paste.is_read = list(dict.fromkeys(faults)), True
