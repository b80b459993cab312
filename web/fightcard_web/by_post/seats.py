"""Which fighters are played on this device."""

from fightcard.core.protocol import Seat
from fightcard_web.fight.moves import finish_move
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.routing import action


def proposed(view: View) -> list[Seat]:
    """For somebody who has just opened a link: those ticked, at first whoever it waits for."""
    seats, movers = range(len(view.names)), view.now.movers
    # Whoever sends a fight that has not begun has usually put their own character first.
    likely = movers[1:] if len(movers) == len(seats) else movers
    return [seat for seat in seats if view.form.flag(f"plays.{seat}", seat in likely)]


@action
def play_as(app: App, seats: list[Seat] | None) -> None:
    view = View.of(app, app.route_args[0])
    if seats and not view.table.by_post:
        view.table.private.unsent = True
    view.table.play_as(seats)
    finish_move(view, len(view.fight.events))
