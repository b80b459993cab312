"""Picking an attack: a stat or two, each with its odds, and a target."""

from dataclasses import dataclass
from itertools import combinations, pairwise

from fightcard.analysis.chance import percent
from fightcard.core.choices import Choice
from fightcard.core.protocol import Offer, Seat
from fightcard.fight.events import Picked, Revealed
from fightcard.rulesets.facility.pick_odds import Rival, bonus, totals
from fightcard.rulesets.facility.rules import stats_of
from fightcard.rulesets.facility.stat_names import stats_text
from fightcard_web.seam.calls import Calls
from fightcard_web.seam.tracker import PickForm
from fightcard_web.shell.rendering import macro
from fightcard_web.systems.facility.view import FacilityView

_JOINER = "/"
_LOOK_BACK = 200
_MOST_PAIRS = 6
"""The most pairs of stats that are all offered. With more, only the chosen stat's are."""


@dataclass(frozen=True, slots=True)
class _Button:
    stats: tuple[str, ...]
    rating: int
    chance: str


def chosen(view: FacilityView, seat: Seat) -> Choice:
    attack = view.rules.attack_choice(seat, _stats(view, seat), target(view, seat))
    return Calls(view, seat).added_to(attack)


def target(view: FacilityView, seat: Seat) -> Seat:
    enemies, last = view.rules.enemies(view.state, seat), view.last_pick(seat, "attack")
    if (tapped := view.form.number("target", -1)) in enemies:
        return tapped
    in_sight, before = view.in_sight(enemies), dict(last.args).get("target") if last else None
    return next((enemy for enemy in in_sight if enemy == before), in_sight[0])


def pick_form(view: FacilityView, offer: Offer) -> PickForm:
    rules, seat = view.rules, offer.seat
    stats, aimed_at, calls = _stats(view, seat), target(view, seat), Calls(view, seat)
    enemies = rules.enemies(view.state, seat)
    aims = rules.rulings.mode == "rounds"
    # A single roll is against everyone, so it has one rival only in a duel.
    has_odds = view.table.shows_odds and (aims or len(view.state.standing) == 2)
    rival = (
        Rival.of(rules, view.now, aimed_at, seat, calls.chosen)
        if has_odds and view.knows(aimed_at)
        else None
    )

    added = bonus(rules, view.now, seat, seat, calls.chosen)

    def button(its_stats: tuple[str, ...]) -> _Button:
        chance = rival and percent(
            rival.beaten_by(totals(rules, view.now, seat, its_stats, added)), 0
        )
        return _Button(its_stats, rules.rating(view.state, seat, its_stats), chance or "")

    names = rules.stat_names[seat]
    pairs = list(combinations(names, 2))
    if len(pairs) > _MOST_PAIRS:
        pairs = [(stats[0], other) for other in names if other != stats[0]]
    fields = macro(
        "systems/facility/attacks.html",
        "fields",
        view,
        seat,
        chosen=button(stats),
        singles=[button((stat,)) for stat in names],
        pairs=list(map(button, pairs)),
        enemies=enemies if aims else (),
        target=aimed_at,
        rival=rival,
        bonus=added,
        stats_text=stats_text,
    )
    confirm = "Lock in" if offer.secret else "Declare"
    return PickForm(f"{view.names[seat]} attacks with", calls.chips() + fields, confirm)


def _stats(view: FacilityView, seat: Seat) -> tuple[str, ...]:
    if forced := view.state.fighters[seat].forced:
        return (forced,)
    values = view.rules.stats(view.state, seat)
    if tapped := tuple(stat for stat in view.form.text("stats").split(_JOINER) if stat in values):
        return tapped
    last = _last_free_attack(view, seat)
    return stats_of(last) if last else (max(values, key=values.__getitem__),)


def _last_free_attack(view: FacilityView, seat: Seat) -> Choice | None:
    """A stat that was forced on a fighter says nothing of what they would choose."""
    for before, after in reversed(list(pairwise(view.fight.moments[-_LOOK_BACK:]))):
        event = after.event
        if not isinstance(event, Picked | Revealed) or event.seat != seat:
            continue
        if event.action == "attack" and not before.state.fighters[seat].forced:
            return event.choice
    # A player's phone has no log, but remembers its own picks.
    return None if view.fight.events else view.last_pick(seat, "attack")
