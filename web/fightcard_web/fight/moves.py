"""The actions that change a fight."""

from collections.abc import Callable, Hashable
from functools import partial, wraps
from typing import Concatenate, ParamSpec, cast

from fightcard.core.choices import Choice, Value
from fightcard.core.protocol import Done, RulesT, StateT
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.table.by_post import PostTable
from fightcard.table.private import Private
from fightcard.text.transcript import lines, status
from fightcard_web.fight import stage
from fightcard_web.fight.add_ons import add_ons
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.tracker import SomeTracker
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.routing import action

Args = ParamSpec("Args")
_OUTLASTS_A_MOVE = ("narration", "log_length", "own_dice")
_POSITION = Slot[Hashable]()


def catch_up(view: View) -> bool:
    """Whether the fight has moved since this screen was drawn. If so, its form starts afresh."""
    form = view.form
    position = (len(view.fight.events), len(view.table.private.held), view.now.event)
    moved = form.memory.ensure(_POSITION, lambda: position) != position
    if moved:
        form.memory[_POSITION] = position
        _clear_pick(form)
    return moved


def _clear_pick(form: Form) -> None:
    form.values = {
        name: value
        for name, value in form.values.items()
        if name in _OUTLASTS_A_MOVE or name.startswith("fold.")
    }


def _current_view(app: App) -> View:
    view = View.of(app, app.route_args[0])
    if catch_up(view):
        raise Refusal("This fight moved on in another tab. Here is where it stands now.")
    return view


def move(
    change: Callable[Concatenate[View[RulesT, StateT], Args], None],
) -> Callable[Concatenate[App, Args], None]:
    """An action on the fight in the route: checked for staleness, saved and announced."""

    @wraps(change)
    def run(app: App, /, *args: Args.args, **kwargs: Args.kwargs) -> None:
        view = _current_view(app)
        start = len(view.fight.events)
        change(cast("View[RulesT, StateT]", view), *args, **kwargs)
        finish_move(view, start)

    return action(run)


def finish_move(view: View, start: int) -> None:
    """Let bots and seals follow a change, then save it and announce the events from `start`."""
    try:
        for add_on in add_ons():
            add_on.after_move(view)
    finally:
        _save(view, _news(view, start))
    if view.fight.ending and not isinstance(view.fight.moments[start].question, Done):
        show_result(view)


def begin(view: View) -> None:
    """Go to a fresh fight, in place of the screen that made it."""
    view.app.go(f"#/fight/{view.id}", replace=True)
    finish_move(view, 0)


def _news(view: View, start: int) -> str:
    return " ".join(
        f"{line.text} {', '.join(str(die.face) for die in line.dice)}." if line.dice else line.text
        for line in lines(view.fight, start)
    )


def _save(view: View, news: str) -> None:
    view.app.repository.save_table(view.id, view.table)
    next_up = "" if view.fight.ending else f"{status(view.now, view.names, view.table.movers)}."
    view.app.host.announce(f"{news} {next_up}".strip())


def show_result(view: View) -> None:
    """Scroll no further than needed. Where all three cannot be seen, the later ones win."""
    wanted = ("latest", "stage") if view.fight.ending else ("stage", "board", "latest")
    for element_id in wanted:
        view.app.after_draw(partial(view.app.host.bring_into_view, element_id))


@move
def pick(view: View) -> None:
    offer = stage.offer_of(view, stage.mover(view))
    if offer is None:
        raise Refusal("There is nothing to pick now.")
    tracker_of(view.system).submit(view, offer)
    show_result(view)


@move
def roll(view: View) -> None:
    view.table.roll([pool.seat for pool in stage.pools_here(view)])
    show_result(view)


@move
def enter_dice(view: View) -> None:
    typed = {pool.seat: view.form.text(f"faces.{pool.seat}") for pool in stage.pools_here(view)}
    # One player may roll real dice while the app rolls for the other.
    view.table.enter_dice({seat: text for seat, text in typed.items() if text.strip()} or typed)
    show_result(view)


@move
def narrate(view: View, seat: int | None = None) -> None:
    try:
        view.table.narrate(view.form.text("narration"), seat)
    except Refusal as refusal:
        raise Refusal(str(refusal).replace("Text", "Narration", 1), "narration") from None
    del view.form.values["narration"]


@move
def intervene(view: View, /, seat: int, action: str, **args: Value) -> None:
    view.table.intervene(seat, Choice.of(action, **args))


@action
def switch_to(app: App, seat: int) -> None:
    """Let another fighter go first."""
    _clear_pick(app.form)
    app.form.values["seat"] = str(seat)


@action
def undo(app: App) -> None:
    view = _current_view(app)
    held, tracker = view.table.private.held, tracker_of(view.system)
    holders = [tracker.holder(view, pick.seat) for pick in held]
    view.table.undo()
    # A GM locks several fighters with one tap, so one tap takes them all back.
    while 0 < len(held) < len(holders) and holders[len(held) - 1] == holders[-1]:
        held.pop()
    for add_on in add_ons():
        add_on.after_undo(view)
    _undo_rest_of_tap(view, tracker)
    _save(view, "Undone.")


def _undo_rest_of_tap(view: View, tracker: SomeTracker) -> None:
    """What one tap did is undone by one tap, and redone by one."""
    table, undone = view.table, view.table.private.undone
    while undone and table.can_undo and tracker.is_mid_tap(view, undone[-1][0]):
        table.undo()
        undone[-2:] = [undone[-1] + undone[-2]]


@action
def redo(app: App) -> None:
    view = _current_view(app)
    start = len(view.fight.events)
    view.table.redo()
    _save(view, _news(view, start))


@action
def rematch(app: App) -> None:
    old = View.of(app, app.route_args[0])
    header, private = old.fight.header, old.table.private
    fight = Fight(Header.new(header.system, header.fighters, header.rulings, header.edition))
    table = PostTable(fight, Private(characters=dict(private.characters)))
    new = View(app, app.repository.add_table(table), table)
    for add_on in add_ons():
        add_on.before_rematch(old, new)
    begin(new)
