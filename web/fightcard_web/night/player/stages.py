"""The one thing that a player's screen asks for next: a seat, a pick, dice, sending or patience."""

from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from fightcard.core.protocol import Offer
from fightcard.core.typed.notation import Dice
from fightcard.formats.records import CharacterRecord
from fightcard.night.guest import Guest
from fightcard_web.fight.dice_entry import Entry, takes_total, total_noun
from fightcard_web.night.player.controls import Controls
from fightcard_web.night.player.line import Line, character_of
from fightcard_web.sharing.send_page import qr_toggle
from fightcard_web.shell.app import App
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.ui.character_search import find_characters

FINISHES = "finishes"
_TEMPLATE = "night/player/stages.html"
_SEND_NOW = "fold.send"


@dataclass(frozen=True, slots=True)
class Stage:
    key: str
    body: Markup
    bar: Markup = NOTHING

    @property
    def is_my_move(self) -> bool:
        return self.key in ("pick", "roll")


def stage_of(line: Line, guest: Guest, controls: Controls) -> Stage:
    app, view = line.app, guest.view
    wants_to_send = guest.unheard and app.form.flag(_SEND_NOW) and not line.is_live
    if not wants_to_send:
        if offer := controls.offer:
            return _picking(line, guest, controls, offer)
        if controls.turn.pools:
            return _rolling(app, guest, controls)
    if guest.unheard and not line.is_live:
        return _sending(line, guest, may_pick=bool(controls.offer))
    bar = NOTHING if line.is_live else macro(_TEMPLATE, "paste_bar")
    if guest.outbox:
        key = "sent" if guest.unheard else "queued"
        return Stage(key, macro(_TEMPLATE, key), bar)
    if view.is_over:
        return Stage("over", macro(_TEMPLATE, "over", view, _costs(app, guest)), bar)
    if not guest.places and (view.free or view.welcomes):
        own = app.repository.characters() if view.welcomes else []
        own = [it for it in own if it.system == view.board.system]
        found = find_characters(app.form, own)
        return Stage(
            "join", macro(_TEMPLATE, "joining", view, found), bar if view.lines else NOTHING
        )
    is_locked_in = any(place in view.locked_in for place in guest.places)
    return Stage("wait", macro(_TEMPLATE, "waiting", view, guest.places, is_locked_in), bar)


def _picking(line: Line, guest: Guest, controls: Controls, offer: Offer) -> Stage:
    form, names = controls.pick_form(offer), guest.view.names
    others = controls.turn.offers if controls.tracker.lists_movers or not controls.view else []
    movers = [(it.seat, names[it.seat]) for it in others] if others[1:] else []
    may_finish = bool(controls.view and controls.view.now.takes_turns) and not line.is_live
    has_unsent = bool(guest.unheard) and not line.is_live
    hints = {"may_finish": may_finish, "has_unsent": has_unsent, "is_early": controls.turn.is_early}
    body = macro(_TEMPLATE, "picking", line.app.form, form, movers, offer.seat, **hints)
    return Stage("pick", body, macro(_TEMPLATE, "pick_bar", form.confirm, bool(guest.begun)))


def _rolling(app: App, guest: Guest, controls: Controls) -> Stage:
    pools, own_dice = controls.turn.pools, app.form.flag("own_dice")
    rolls = [(Entry(app.form, it), f"{Dice(it.dice)} {it.label}".strip()) for it in pools]
    noun = next((total_noun(pool) for pool in pools if takes_total(pool)), "")
    body = macro(_TEMPLATE, "rolling", app.form, guest.view.names, rolls, own_dice, noun)
    return Stage("roll", body, macro(_TEMPLATE, "roll_bar", own_dice, bool(guest.begun)))


def _sending(line: Line, guest: Guest, *, may_pick: bool) -> Stage:
    app, link = line.app, line.link(guest)
    is_shown = bool(link) and app.form.flag("fold.qr")
    if is_shown:
        app.after_draw(partial(line.mark_sent, guest.count))
    is_sent = is_shown or guest.sent == guest.count
    has_steps = any(move.steps or move.narration for move in guest.unheard)
    qr = qr_toggle(app, link) if link else NOTHING
    body = macro(_TEMPLATE, "sending", app.form, link, qr, is_sent, has_steps, may_pick)
    bar = macro(_TEMPLATE, "send_bar", is_sent, app.host.can_share)
    return Stage("sent" if is_sent else "send", body, bar)


def _costs(app: App, guest: Guest) -> list[tuple[str, str, CharacterRecord | None, bool]]:
    """Each fighter's name and cost, any character that it may be, and whether that has it."""
    costs = (it for it in guest.receipt.costs if it.fight == guest.view.fight)
    return [(it.name, it.told, *character_of(app, guest, it)) for it in costs]
