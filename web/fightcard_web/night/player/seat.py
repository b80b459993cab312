"""`#/seat/NIGHT`: a player's screen in a fight that another device hosts."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from fightcard.core import registry
from fightcard.errors import Refusal
from fightcard.night.guest import Guest
from fightcard.night.views import HostedView
from fightcard.text.transcript import Line as LogLine
from fightcard_web.fight.moves import OUTLASTS_A_MOVE, clear_pick
from fightcard_web.night.connection import Status
from fightcard_web.night.player import line, stages
from fightcard_web.night.player.controls import Controls
from fightcard_web.sharing.qr_codes import qr_code
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.memory import DraftSlot
from fightcard_web.shell.page import NOTHING, Page
from fightcard_web.shell.rendering import macro

_TEMPLATE = "night/player/seat.html"
_LATEST_LINES = 7
_QUESTION = DraftSlot("question", str, incidental=True)
"""What the half-made pick on this screen answers."""


def show(app: App, night: str) -> Page:
    its_line = line.of(app, night)
    guest, connection = its_line.guest(), its_line.connection
    status = connection.status if connection else None
    is_pairing = status in (Status.PREPARING, Status.SHOWING)
    if connection and (is_pairing or guest is None):
        qr = qr_code(app, connection.link) if status is Status.SHOWING else NOTHING
        body = macro(_TEMPLATE, "pairing", app.form, status, connection.link, qr)
        return Page("Pair with the GM", body, secret=True, harmless=OUTLASTS_A_MOVE, awake=True)
    if guest is None:
        raise Refusal("That game night is not on this device. Ask the GM for the link.")
    view = guest.view
    controls = Controls(its_line, guest)
    if controls.turn.offers or controls.turn.pools:
        _drop_outdated_pick(app.form, guest, controls.turn.is_early)
    stage = stages.stage_of(its_line, guest, controls)
    target, targets = controls.aims(controls.offer) if controls.offer else (None, [])
    lines = [it.line for it in view.lines]
    body = macro(
        _TEMPLATE,
        "screen",
        app.form,
        guest,
        stage,
        status,
        others=_others(view, guest.places),
        target=target,
        targets=targets,
        latest=_latest(lines),
        rounds=_rounds(view, lines),
        tools=_tools(controls),
        has_dice=registry.listing(view.board.system).has_dice,
    )
    return Page(
        view.board.title,
        body,
        stage.bar,
        system=view.board.system,
        wide=True,
        awake=its_line.is_live or not view.is_over,
    )


def _drop_outdated_pick(form: Form, guest: Guest, is_early: bool) -> None:
    """Clear a half-made pick once the question changes. Another's turn may only interrupt it."""
    question = f"{guest.question} {len(guest.begun)} {is_early}"
    if form.memory.ensure(_QUESTION, lambda: question) != question:
        form.memory[_QUESTION] = question
        clear_pick(form, stages.FINISHES)


def _others(view: HostedView, own: Sequence[int]) -> list[list[int]]:
    """The other fighters' places: in a row for each of two sides, or else all in one."""
    places, by_corner = [it for it in range(len(view.ids)) if it not in own], defaultdict(list)
    for place in places:
        by_corner[view.board.cards[place].corner].append(place)
    return list(by_corner.values()) if len(by_corner) <= 2 else [places]


def _latest(lines: list[LogLine]) -> list[LogLine]:
    """The log from the last pick that had a result, as far as there is room, without remarks."""
    start = max((n for n, it in enumerate(lines) if it.kind == "fact"), default=0)
    while start and lines[start].kind != "pick":
        start -= 1
    return [it._replace(remark="") for it in lines[start:][-_LATEST_LINES:]]


def _rounds(view: HostedView, lines: list[LogLine]) -> list[tuple[str, list[LogLine]]]:
    """The log's rounds, the latest first."""
    name = registry.listing(view.board.system).round_name
    rounds = groupby(sorted(lines, key=lambda it: it.round), key=lambda it: it.round)
    return [(f"{name} {number}", list(told)) for number, told in rounds][::-1]


def _tools(controls: Controls) -> Markup:
    return controls.tracker.players_tools(controls.view) if controls.view else NOTHING
