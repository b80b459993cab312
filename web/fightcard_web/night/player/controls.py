"""A phone's turn as a system's tracker sees it, and the one thing that it asks for next."""

from dataclasses import dataclass
from typing import ClassVar

from fightcard.core.choices import Choice
from fightcard.core.protocol import Offer, Seat
from fightcard.night.guest import Guest
from fightcard.night.turn import SeatTable, Turn
from fightcard_web.night.player.line import Line
from fightcard_web.seam.defaults.offer_form import OfferForm
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.tracker import PickForm
from fightcard_web.seam.view import View


@dataclass(frozen=True, slots=True)
class SeatView(View):
    table: SeatTable
    guest: Guest
    intervening: ClassVar[str] = "night.player.moves.intervene"

    def knows(self, *seats: Seat) -> bool:
        return self.table.masked.isdisjoint(seats)

    def last_pick(self, seat: Seat, action: str) -> Choice | None:
        fighter = self.guest.view.ids[seat]
        for step in self.guest.last_picks:
            if (step.fighter, step.text) == (fighter, action):
                try:
                    return self.table.turn.choice_of(step)
                except ValueError:
                    return None
        return None


class Controls:
    """A phone's pick controls: its system's own if the view has a stand-in, or plain chips."""

    def __init__(self, line: Line, guest: Guest) -> None:
        self.app = app = line.app
        self.guest = guest
        # By hand, each message saved is a day saved.
        self.turn = turn = Turn.resumed(guest, looks_ahead=not line.is_live)
        self.view = SeatView(app, app.route_args[0], turn.table, guest) if turn.table else None
        self.tracker = tracker_of(guest.view.board.system)

    @property
    def offer(self) -> Offer | None:
        """The offer to show. There is none while a move that is begun waits for its dice."""
        offers, chosen = self.turn.offers, self.app.form.number("seat", -1)
        if self.turn.steps and self.turn.pools:
            return None
        return next((it for it in offers if it.seat == chosen), offers[0] if offers else None)

    def pick_form(self, offer: Offer) -> PickForm:
        if self.view:
            return self.tracker.pick_form(self.view, offer)
        return self._plain(offer).pick_form()

    def submit(self, offer: Offer) -> None:
        if self.view:
            self.tracker.submit(self.view, offer)
        else:
            self.turn.pick(offer.seat, self._plain(offer).choice())

    def aims(self, offer: Offer) -> tuple[Seat | None, list[Seat]]:
        """Whom the controls aim at, and who could be tapped instead."""
        if not self.view or (target := self.tracker.target(self.view, offer)) is None:
            return None, []
        places = range(len(self.guest.view.ids))
        return target, [it for it in places if self.tracker.may_target(self.view, offer, it)]

    def _plain(self, offer: Offer) -> OfferForm:
        view = self.guest.view
        asked = next(it for it in view.asked if it.place == offer.seat)
        return OfferForm(self.app.form, view.names, offer, [it.label for it in asked.options])
