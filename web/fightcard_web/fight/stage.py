"""The one thing that the fight screen asks for next: a pick, a roll, a hand-over or a rematch."""

from dataclasses import dataclass

from markupsafe import Markup

from fightcard.core.dice import Pool
from fightcard.core.protocol import Done, Offer, Roll, Seat
from fightcard.text.transcript import fates_text, round_title, status, told_round, verdict
from fightcard_web.fight.dice_entry import Entry, takes_total, total_noun
from fightcard_web.seam.tracker import SomeTracker
from fightcard_web.seam.view import View
from fightcard_web.shell.rendering import macro

_TEMPLATE = "fight/stages.html"


@dataclass(frozen=True, slots=True)
class Stage:
    body: Markup
    bar: Markup
    secret: bool = False
    covers: bool = False
    """Whether the stage takes the whole screen."""
    harmless: tuple[str, ...] = ()
    """The fields of a secret stage that may be stored all the same."""


def movers_here(view: View) -> list[Seat]:
    """The seats here that can move: those who must pick, and then those who could roll."""
    seats = [offer.seat for offer in view.table.to_pick] + [p.seat for p in view.now.to_roll]
    return [seat for seat in seats if view.plays(seat)]


def mover(view: View) -> Seat | None:
    seats = movers_here(view)
    chosen = view.form.number("seat", -1)
    return chosen if chosen in seats else next(iter(seats), None)


def offer_of(view: View, seat: Seat | None) -> Offer | None:
    return next((offer for offer in view.table.to_pick if offer.seat == seat), None)


def pools_here(view: View) -> list[Pool]:
    """All that is due at once, or only the chosen fighter's while others have yet to pick."""
    pools = [pool for pool in view.now.to_roll if view.plays(pool.seat)]
    if isinstance(view.now.question, Roll) or len(pools) == len(movers_here(view)):
        return pools
    return [pool for pool in pools if pool.seat == mover(view)]


def stage_of(view: View, tracker: SomeTracker) -> Stage:
    if done := view.fight.ending:
        return _ending(view, tracker, done)
    # After a reload, the phone may be in other hands.
    view.form.secrets.add("holder")
    seat = mover(view)
    if seat is None:
        waiting = status(view.now, view.names, view.table.movers)
        return Stage(macro(_TEMPLATE, "waiting", waiting), Markup())
    if offer := offer_of(view, seat):
        return (
            _hand_over(view, tracker, seat)
            or _hand_back(view, tracker, offer)
            or _picking(view, tracker, offer)
        )
    pools = pools_here(view)
    captions = [tracker.roll_caption(view, pool) for pool in pools]
    movers = _mover_chips(view) if len(pools) < len(movers_here(view)) else []
    may_enter = view.now.seed is None
    own_dice = may_enter and view.form.flag("own_dice")
    bar = macro(_TEMPLATE, "roll_bar", tracker.roll_label(view), own_dice, may_enter)
    if not own_dice:
        return Stage(
            macro(
                _TEMPLATE, "rolling", view, list(zip(pools, captions, strict=True)), movers, seat
            ),
            bar,
        )
    entries = [(Entry(view.form, pool), it) for pool, it in zip(pools, captions, strict=True)]
    noun = next((total_noun(pool) for pool in pools if takes_total(pool)), "")
    return Stage(macro(_TEMPLATE, "entering", view, entries, movers, seat, noun), bar)


def _ending(view: View, tracker: SomeTracker, done: Done) -> Stage:
    corner = tracker.corners(view)[done.winners[0]] if done.winners else None
    when = round_title(view.fight, told_round(view.fight.moments, len(view.fight.events)))
    words = verdict(done, view.names), fates_text(done, view.names)
    return Stage(macro(_TEMPLATE, "ending", corner, when, *words), macro(_TEMPLATE, "rematch_bar"))


def _hand_over(view: View, tracker: SomeTracker, seat: Seat) -> Stage | None:
    holder = tracker.holder(view, seat)
    locked = [tracker.holder(view, seat) for seat in view.table.locked_in if view.plays(seat)]
    if not locked or holder in (locked[-1], view.form.text("holder")):
        return None
    body = macro(_TEMPLATE, "hand_over", locked[-1], holder)
    return Stage(body, macro(_TEMPLATE, "hand_over_bar", holder), covers=True)


def _hand_back(view: View, tracker: SomeTracker, offer: Offer) -> Stage | None:
    """The stage that passes the phone back for a secret pick, after others answered in the open.

    The result stays on show, since everyone needs it.
    """
    holder, waiting = tracker.holder(view, offer.seat), view.now.unanswered
    answer_later = any(other.stage > offer.stage and view.plays(other.seat) for other in waiting)
    is_due = offer.secret and answer_later and view.now.round > 1 and not view.table.locked_in
    if not is_due or holder == view.form.text("holder"):
        return None
    return Stage(macro(_TEMPLATE, "passing", holder), macro(_TEMPLATE, "hand_over_bar", holder))


def _picking(view: View, tracker: SomeTracker, offer: Offer) -> Stage:
    form = tracker.pick_form(view, offer)
    # Switching fighters would show one player's half-made secret to the other.
    movers = _mover_chips(view) if tracker.lists_movers and not offer.secret else []
    confirm = "Lock in" if view.table.will_seal(offer) else form.confirm
    return Stage(
        macro(_TEMPLATE, "picking", form, movers, offer.seat),
        macro(_TEMPLATE, "pick_bar", confirm),
        secret=offer.secret and bool(view.form.values),
    )


def _mover_chips(view: View) -> list[tuple[Seat, str]]:
    seats = sorted(movers_here(view))
    if len(seats) == 1:
        return []
    return [(s, f"{view.names[s]} {'rolls' if view.now.pool(s) else 'picks'}") for s in seats]
