"""Facility's fight screen."""

from collections.abc import Hashable, Sequence

from markupsafe import Markup

from fightcard.core.choices import Choice
from fightcard.core.facts import Amended, Fact
from fightcard.core.powers.facts import Lifted, PutOn
from fightcard.core.protocol import Choose, Offer, Seat
from fightcard.fight.events import Picked, Rolled
from fightcard.rulesets.facility.play.facts import Injured, Ordered, Totalled
from fightcard.rulesets.facility.play.state import Phase, State
from fightcard.rulesets.facility.rules import Facility, stats_of
from fightcard.rulesets.facility.stat_names import stats_text
from fightcard.text.transcript import shown_dice
from fightcard_web.seam.tracker import PickForm, Role, Tracker
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.systems.facility import attacks, decisions
from fightcard_web.systems.facility.view import FacilityView

_TEMPLATE = "systems/facility/tracker.html"
_COLOURS: dict[Hashable, int] = {"red": 0, "blue": 1, "green": 2, "gold": 3}
_CORNERS = range(6)
_ORDERED_PHASES = (Phase.CONSEQUENCE, Phase.PULL)


class FacilityTracker(Tracker[Facility, State]):
    def board(self, view: FacilityView) -> Markup:
        return macro(_TEMPLATE, "board", view, self.corners(view))

    def latest(self, view: FacilityView) -> Markup:
        if not view.fight.ending and (posted := _posted(view)):
            return macro(_TEMPLATE, "posted", view, posted, self.corners(view))
        number, _ = view.latest(Totalled)
        if not number:
            return NOTHING
        facts = [fact for moment in view.fight.moments[number:] for fact in moment.facts]
        rolls = [fact for fact in facts if isinstance(fact, Totalled)]
        picks = {roll.seat: view.last_pick(roll.seat, "attack") for roll in rolls}
        stats = {seat: stats_text(stats_of(pick)) if pick else "" for seat, pick in picks.items()}
        results = [text for fact in facts if _is_result(fact) and (text := fact.tell(view.names))]
        dice = {roll.seat: shown_dice(view.rules.pools[roll.seat], [roll.die]) for roll in rolls}
        return macro(
            _TEMPLATE, "clash", view, number, rolls, stats, dice, results, self.corners(view)
        )

    def pick_form(self, view: FacilityView, offer: Offer) -> PickForm:
        if view.state.phase is not Phase.ATTACK:
            return decisions.pick_form(view, offer)
        return attacks.pick_form(view, offer)

    def choice(self, view: FacilityView, offer: Offer) -> Choice:
        if view.state.phase is not Phase.ATTACK:
            return decisions.chosen(view, offer)
        return attacks.chosen(view, offer.seat)

    def target(self, view: FacilityView, offer: Offer) -> Seat | None:
        aims = view.state.phase is Phase.ATTACK and view.rules.rulings.mode == "rounds"
        return attacks.target(view, offer.seat) if aims else None

    def arrival_roles(self, view: FacilityView) -> list[Role]:
        sides, sheets = view.rules.sides, view.rules.sheets
        leaders = {sides[seat]: seat for seat in reversed(view.state.standing)}
        allies = [
            Role(
                sheets[seat].side or f"With {view.names[seat]}",
                {"side": sheets[seat].side, "ally": seat},
            )
            for seat in sorted(leaders.values())
        ]
        return [*allies, Role("Alone", {"side": None, "ally": None})]

    def corners(self, view: FacilityView) -> list[int]:
        """Each fighter's colour: the one that their side is named for, or else its place."""
        sides = list(dict.fromkeys(view.rules.sides))
        taken = {corner for side, corner in _COLOURS.items() if side in sides}
        free = [corner for corner in _CORNERS if corner not in taken]
        unnamed = [side for side in sides if side not in _COLOURS]
        colours = _COLOURS | {side: free[place % len(free)] for place, side in enumerate(unnamed)}
        return [colours[side] for side in view.rules.sides]

    def sides(self, view: FacilityView) -> Sequence[Hashable]:
        """The fight's sides. There may be more of them than colours."""
        return view.rules.sides

    def narrated_event(self, view: FacilityView) -> int:
        return _fresh_injury(view)[0] or super().narrated_event(view)

    def narrator(self, view: FacilityView) -> tuple[Seat | None, str]:
        if injury := _fresh_injury(view)[1]:
            return injury.seat, f"{view.names[injury.seat]} describes the injury"
        event = view.now.event
        if isinstance(event, Picked | Rolled) and event.seat in _posted(view):
            return event.seat, f"{view.names[event.seat]} writes the attempt"
        return super().narrator(view)

    def tools(self, view: FacilityView) -> Markup:
        if view.fight.ending or view.rules.rulings.mode != "rounds":
            return NOTHING
        seats = list(filter(view.plays, view.state.standing))
        # An order given now would overrule the choice that is being made.
        asked = view.now.question.offers if isinstance(view.now.question, Choose) else ()
        deciding = [offer.seat for offer in asked if view.state.phase in _ORDERED_PHASES]
        return macro(_TEMPLATE, "orders", view, seats, deciding)

    def players_tools(self, view: FacilityView) -> Markup:
        return self.tools(view)


def _is_result(fact: Fact) -> bool:
    return not isinstance(fact, Totalled | Ordered | Amended | PutOn | Lifted)


def _fresh_injury(view: FacilityView) -> tuple[int, Injured | None]:
    """A consequence, until the next attack is declared."""
    return (0, None) if _posted(view) else view.latest(Injured, after=view.latest(Totalled)[0])


def _posted(view: FacilityView) -> dict[Seat, str]:
    """The attacks declared so far in a round that has yet to be rolled out."""
    seats = [attack.seat for attack in view.state.attacks]
    if view.state.phase is Phase.ATTACK:
        seats = sorted(view.now.picks)
    picks = {seat: view.last_pick(seat, "attack") for seat in seats}
    return {s: view.rules.describe(view.state, s, pick) for s, pick in picks.items() if pick}
