"""What a system supplies so that the fight screen is shaped to its game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from fightcard.choices import Choice
from fightcard.dice import Pool
from fightcard.events import Event
from fightcard.notation import Dice
from fightcard.protocol import Offer, Seat
from fightcard_web.page import NOTHING
from fightcard_web.systems import module_of
from fightcard_web.tracker.view import View


@dataclass(frozen=True, slots=True)
class PickForm:
    heading: str
    fields: Markup
    confirm: str
    """The label of the bar's button."""


class Tracker(ABC):
    lists_movers = True
    """False if `pick_form` has its own way to choose who goes next (the field `seat`)."""

    @abstractmethod
    def board(self, view: View) -> Markup:
        """The fighters, facing each other."""

    @abstractmethod
    def latest(self, view: View) -> Markup:
        """What just happened and why."""

    @abstractmethod
    def pick_form(self, view: View, offer: Offer) -> PickForm:
        """Controls for an offer. A secret one may preselect only what everyone knows."""

    @abstractmethod
    def choice(self, view: View, offer: Offer) -> Choice:
        """What those controls amount to. The table checks it."""

    def submit(self, view: View, offer: Offer) -> None:
        """The bar's button. Override it where one tap makes several picks."""
        view.table.pick(offer.seat, self.choice(view, offer))

    def is_mid_tap(self, view: View, following: Event) -> bool:
        """Whether the tap that made the last event went on to make `following`."""
        return False

    def corners(self, view: View) -> Sequence[int]:
        """Each fighter's colour, wherever on the screen they appear."""
        return range(len(view.names))

    def roll_label(self, view: View) -> str:
        return "Roll"

    def roll_caption(self, view: View, pool: Pool) -> str:
        return f"{Dice(pool.dice)} {pool.purpose}".strip()

    def holder(self, view: View, seat: Seat) -> str:
        """Who holds the phone to pick for this fighter."""
        return view.names[seat]

    def narrator(self, view: View) -> tuple[Seat | None, str]:
        """Who should tell what just happened, and a prompt for them."""
        return None, "Tell what happens"

    def tools(self, view: View) -> Markup:
        """Anything more to offer below the move, during the fight or after it."""
        return NOTHING


def tracker_of(system_id: str) -> Tracker:
    tracker: Tracker = module_of(system_id, "tracker").TRACKERS[system_id]
    return tracker
