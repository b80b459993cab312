"""The buttons of a player's screen."""

from functools import partial

from fightcard.core.choices import Choice, Value
from fightcard.errors import Refusal
from fightcard.night.guest import Guest
from fightcard_web.fight import dice_entry
from fightcard_web.fight.narration import BOX
from fightcard_web.night.player import line
from fightcard_web.night.player.controls import Controls
from fightcard_web.night.player.line import Line
from fightcard_web.night.player.stages import FINISHES
from fightcard_web.seam.editions import sheet_under
from fightcard_web.sharing.clipboard import Handed, hand_over
from fightcard_web.shell.app import App
from fightcard_web.shell.routing import action


@action
def claim(app: App, fighter: int) -> None:
    its_line, guest = _seat(app)
    if fighter not in guest.view.ids:
        raise Refusal("That fighter is not free.")
    guest.claim(guest.view.ids.index(fighter))
    its_line.send(guest)


@action
def bring(app: App, id: str) -> None:
    its_line, guest = _seat(app)
    guest.bring(sheet_under(app.repository.required_character(id), guest.edition), id)
    its_line.send(guest)


@action
def count_for(app: App, name: str) -> None:
    """Write a fight on the sheet of a namesake that the GM knows under another id, or none."""
    _, guest = _seat(app)
    for cost in guest.receipt.costs:
        character, _ = line.character_of(app, guest, cost)
        if character and (cost.name, cost.fight) == (name, guest.view.fight):
            line.write_cost(app, guest, cost, character.id)


@action
def pick(app: App) -> None:
    controls = Controls(*_seat(app))
    if controls.offer is None:
        raise Refusal("There is nothing to pick now.")
    controls.submit(controls.offer)
    _go_on(app, controls)


@action
def roll(app: App) -> None:
    controls = Controls(*_seat(app))
    if not controls.turn.pools:
        raise Refusal("There is nothing to roll now.")
    controls.turn.roll()
    _go_on(app, controls)


@action
def enter_dice(app: App) -> None:
    controls = Controls(*_seat(app))
    pools = controls.turn.pools
    controls.turn.enter_dice({pool.seat: dice_entry.typed(app.form, pool) for pool in pools})
    for pool in pools:
        app.form.values.pop(dice_entry.Entry(app.form, pool).field, None)
    _go_on(app, controls)


@action
def intervene(app: App, /, seat: int, action: str, **args: Value) -> None:
    its_line, guest = _seat(app)
    guest.intervene(seat, Choice.of(action, **args))
    its_line.send(guest)
    app.form.values.pop("fold.yield", None)
    _offer_to_send(app, is_alone=action == "yield")


@action
def narrate(app: App) -> None:
    its_line, guest = _seat(app)
    if app.form.text(BOX).strip():
        guest.move((), app.form.text(BOX))
        del app.form.values[BOX]
        its_line.send(guest)
        _offer_to_send(app, is_alone=True)


@action
def take_back(app: App) -> None:
    its_line, guest = _seat(app)
    guest.take_back()
    its_line.save(guest)


@action
def send(app: App, share: bool = False) -> None:
    its_line, guest = _seat(app)
    if not (link := its_line.link(guest)):
        raise Refusal("Your move is not ready yet. Try again.")

    def handed(how: Handed) -> None:
        its_line.mark_sent(guest.sent if how is Handed.WITHDRAWN else guest.count)

    hand_over(app, link, "link", share=share, handed=handed)


@action
def hang_up(app: App) -> None:
    """Give up on a live connection, and play by hand."""
    its_line = line.of(app, app.route_args[0])
    its_line.hang_up()
    if its_line.guest() is None:
        app.go("#/receive", replace=True)


def _seat(app: App) -> tuple[Line, Guest]:
    its_line = line.of(app, app.route_args[0])
    if guest := its_line.guest():
        return its_line, guest
    raise Refusal("That game night is no longer on this device.")


def _go_on(app: App, controls: Controls) -> None:
    """Send the move, unless real dice can still go in it."""
    its_line, guest, turn, form = _seat(app)[0], controls.guest, controls.turn, app.form
    own_dice = form.flag("own_dice")
    if own_dice and turn.goes_on:
        guest.begun = tuple(turn.steps)
        its_line.save(guest)
    else:
        finishes = not its_line.is_live and form.flag(FINISHES, True)
        how = {"own_dice": own_dice, "finishes": finishes, "is_early": turn.is_early}
        guest.move(turn.steps, form.text(BOX), **how)
        form.values.pop(BOX, None)
        its_line.send(guest)
    _offer_to_send(app, is_alone=False)


def _offer_to_send(app: App, *, is_alone: bool) -> None:
    """What is not `is_alone` can wait to go with the next pick."""
    app.form.values["fold.send"] = str(int(is_alone))
    app.after_draw(partial(app.host.bring_into_view, "stage"))
