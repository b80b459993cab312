"""The host's fight screen: whom it waits for, and the ways to go on without them."""

from dataclasses import replace

from markupsafe import Markup

from fightcard.analysis.bots import sparring
from fightcard.core.protocol import Seat
from fightcard.night.host import playing
from fightcard_web.fight.moves import move, show_result, switch_to
from fightcard_web.fight.stage import Stage, movers_here
from fightcard_web.night.host import hub, seating
from fightcard_web.seam.view import ACTING_FOR, View
from fightcard_web.shell.app import App
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

_TEMPLATE = "night/host/in_a_fight.html"


def stage(view: View, usual: Stage) -> Stage:
    hub.of(view).keep_up(view)
    rows, must_send = seating.rows(view), seating.must_send(view)
    awaited = [it for it in rows if it.is_awaited and it.phone and not view.plays(it.seat)]
    if usual.covers or sparring.is_due(view.table):
        return usual
    if view.fight.ending:
        return replace(usual, bar=_send_bar(view, "Send the result")) if must_send else usual
    if not view.table.phone_seats and any(it.is_awaited and it.holder == "free" for it in rows):
        return replace(usual, body=macro(_TEMPLATE, "invited", view) + usual.body)
    if not awaited:
        return usual
    body = macro(_TEMPLATE, "awaited", view, awaited, not movers_here(view), must_send)
    if movers_here(view):
        return replace(usual, body=usual.body + body)
    if must_send:
        return Stage(body, _send_bar(view, "Update the players"))
    is_live = all(it.holder == "live" for it in awaited)
    return Stage(body, macro(_TEMPLATE, "bar", view, is_live))


def _send_bar(view: View, label: str) -> Markup:
    # Browsers share and copy only within a tap, so the link is signed before it.
    hub.of(view).link(view)
    return macro(_TEMPLATE, "send_bar", label, view.app.host.can_share)


@action
def act_for(app: App, seat: Seat) -> None:
    """Let the host play a phone's fighter until the round is over. The seat stays theirs."""
    view = View.of(app, app.route_args[0])
    app.form.memory[ACTING_FOR] = seat, view.now.round
    switch_to(app, seat)


@move
def pass_over(view: View, seat: Seat) -> None:
    playing.pass_turn(view.table, seat)
    show_result(view)


@move
def go_on(view: View) -> None:
    playing.follow(view.table)
    show_result(view)
