"""Sparring: who is a bot, and the bots' moves, paced so that each result can be read."""

from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING

from markupsafe import Markup

from fightcard.analysis.bots import bots, sparring
from fightcard.core.facts import listed
from fightcard.core.protocol import Seat
from fightcard.core.work import finish
from fightcard.errors import Refusal
from fightcard.fight.events import Rolled
from fightcard.fight.header import Header
from fightcard.table.by_post import PostTable
from fightcard_web.fight.add_ons import AddOn
from fightcard_web.fight.moves import move
from fightcard_web.fight.stage import Stage
from fightcard_web.seam.view import View
from fightcard_web.shell import background
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import DraftSlot, Slot
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

if TYPE_CHECKING:
    from fightcard.analysis.analyst import AnyAnalyst

_TEMPLATE = "odds/bots.html"
_SLOT = "bots"
_READING_MS = 1_200
_PAUSED = DraftSlot("paused", bool)
_FIRST = Slot[int]()
"""The length of the log when a waiting bot was told to go first."""


class Bots(AddOn):
    def stage(self, view: View, usual: Stage) -> Stage:
        table, app, first = view.table, view.app, _goes_first(view)
        if not sparring.is_due(table, first=first):
            background.drop(app, _SLOT)
            view.form.memory.pop(_PAUSED)
            return _with_way_to_let_go(view, usual)
        who = listed([view.names[seat] for seat in table.movers if seat in table.bots])
        if view.form.memory.get(_PAUSED):
            background.drop(app, _SLOT)
            return Stage(macro(_TEMPLATE, "moving", who, None), macro(_TEMPLATE, "bar", True))
        job = background.job(
            app,
            _SLOT,
            (view.now, table.locked_in, table.bots),
            lambda: sparring.think(table, _analyst(view.fight.line_up), first=first),
            then=lambda: _go_on(app),
            delay_ms=_READING_MS if _has_result_to_read(view) and not first else 0,
        )
        return Stage(macro(_TEMPLATE, "moving", who, job), macro(_TEMPLATE, "bar", False))

    def after_move(self, view: View) -> None:
        """Make the moves that need no thought or pause. The stage sees to the rest."""
        table, stop_at = view.table, monotonic() + background.SLICE_SECONDS
        while sparring.is_due(table) and not _has_result_to_read(view):
            for _ in sparring.move(table, _analyst(view.fight.line_up)):
                if monotonic() > stop_at:
                    return
            if monotonic() > stop_at:
                return

    def after_undo(self, view: View) -> None:
        if len(view.table.bots) == len(view.names):
            view.form.memory[_PAUSED] = True
        else:
            sparring.undo_to_a_players_move(view.table)

    def settings(self, view: View) -> Markup:
        return macro(_TEMPLATE, "settings", view, _levels(view.table), bots.LABELS)


def _analyst(header: Header) -> "AnyAnalyst":
    # Imported here, so that a fight without bots opens without the solver.
    from fightcard.analysis.analysts import shared_analyst

    return shared_analyst(header)


def _levels(table: PostTable) -> tuple[str, ...]:
    return bots.levels(_analyst(table.fight.line_up), table.fight.now.state, searching=True)


def _goes_first(view: View) -> bool:
    return view.form.memory.get(_FIRST) == len(view.fight.events)


def _with_way_to_let_go(view: View, usual: Stage) -> Stage:
    """Where the order of turns is free, bots wait for the people."""
    view.form.memory.pop(_FIRST)
    if not sparring.is_due(view.table, first=True):
        return usual
    waiting = [view.names[it.seat] for it in view.table.to_pick if it.seat in view.table.bots]
    return replace(usual, body=usual.body + macro(_TEMPLATE, "waiting", listed(waiting), waiting))


def _has_result_to_read(view: View) -> bool:
    return isinstance(view.now.event, Rolled) and bool(view.now.facts) and bool(view.table.to_pick)


def _go_on(app: App) -> None:
    background.drop(app, _SLOT)
    try:
        _next_move(app)
    except Refusal:
        app.form.memory[_PAUSED] = True
        raise


@move
def _next_move(view: View) -> None:
    first = _goes_first(view)
    view.form.memory.pop(_FIRST)
    finish(sparring.move(view.table, _analyst(view.fight.line_up), first=first))


@action
def go_first(app: App) -> None:
    app.form.memory[_FIRST] = len(View.of(app, app.route_args[0]).fight.events)


@action
def pause(app: App, paused: bool) -> None:
    app.form.memory[_PAUSED] = paused


@move
def hand_to(view: View, seat: Seat, level: str) -> None:
    """Have a bot play this fighter. With no level, a person takes the fighter back."""
    view.table.hand_to_bot([seat], level)
