"""Which fighters are played on this device."""

from functools import partial

from fightcard.core.protocol import Seat
from fightcard.table.merging import movers_so_far
from fightcard_web.fight.moves import finish_move
from fightcard_web.saved.outcomes import named_characters
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.routing import action

_CHOSEN = "plays"
_DUEL = 2


def taken(view: View) -> set[Seat]:
    """The fighters that somebody seems to play already."""
    return {*view.table.sender, *movers_so_far(view.fight)}


def chosen(view: View) -> list[Seat]:
    """The seats chosen after opening a link: those that were tapped, or else the obvious ones."""
    seats = range(len(view.names))
    if _CHOSEN in view.form.values:
        return [seat for seat in seats if str(seat) in view.form.text(_CHOSEN).split()]
    spoken_for = taken(view)
    free = [seat for seat in seats if seat not in spoken_for]
    if own := [seat for seat in named_characters(view.app.repository, view.table) if seat in free]:
        return [seat for seat in own if seat in view.now.movers][:1] or own[:1]
    if len(free) == len(seats):
        return []
    return [seat for seat in free if seat in view.now.movers] or free[:1]


@action
def choose(app: App, seat: Seat) -> None:
    """A first tap, or any in a duel, chooses that fighter alone. In a group, more can be added."""
    view = View.of(app, app.route_args[0])
    adds = _CHOSEN in app.form.values and len(view.names) > _DUEL
    seats = {*chosen(view)} ^ {seat} if adds else {seat}
    app.form.values[_CHOSEN] = " ".join(map(str, sorted(seats)))


@action
def go_to_choice(app: App) -> None:
    app.after_draw(partial(app.host.bring_into_view, "stage"))


@action
def play_as(app: App, seats: list[Seat] | None) -> None:
    """Play these fighters on this device or, with an empty list, only watch."""
    view = View.of(app, app.route_args[0])
    if seats and not view.table.by_post:
        view.table.outbox.send_again()
    view.table.play_as(seats)
    app.form.values.pop(_CHOSEN, None)
    if app.route.startswith("#/share/"):
        app.form.values["fold.seats"] = "1"
    finish_move(view, len(view.fight.events))
