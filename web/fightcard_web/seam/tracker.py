"""What a system supplies so that the fight screen is shaped to its game."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from markupsafe import Markup

from fightcard.core.choices import Choice
from fightcard.core.dice import Pool
from fightcard.core.protocol import AnyRuleset, Offer, RulesT, Seat, StateT
from fightcard.core.typed.notation import Dice
from fightcard_web.seam.view import View
from fightcard_web.shell.page import NOTHING


@dataclass(frozen=True, slots=True)
class PickForm:
    heading: str
    fields: Markup
    confirm: str
    """The label of the bar's button."""


@dataclass(frozen=True, slots=True)
class Role:
    """A part that a late arrival can take, such as a side."""

    label: str
    fields: Mapping[str, object]
    """What it changes on their sheet."""


class Tracker(ABC, Generic[RulesT, StateT]):
    lists_movers = True
    """Whether the frame offers who goes next. If not, `pick_form` sets the field `seat` itself."""

    @abstractmethod
    def board(self, view: View[RulesT, StateT]) -> Markup:
        """The fighters, facing each other."""

    @abstractmethod
    def latest(self, view: View[RulesT, StateT]) -> Markup:
        """What just happened and why."""

    @abstractmethod
    def pick_form(self, view: View[RulesT, StateT], offer: Offer) -> PickForm:
        """Controls for an offer. A secret one may preselect only what everyone knows."""

    @abstractmethod
    def choice(self, view: View[RulesT, StateT], offer: Offer) -> Choice:
        """What those controls amount to. The table checks it."""

    def submit(self, view: View[RulesT, StateT], offer: Offer) -> None:
        """The bar's button. Override it where one tap makes several picks."""
        view.table.pick(offer.seat, self.choice(view, offer))

    def target(self, view: View[RulesT, StateT], offer: Offer) -> Seat | None:
        """Whom the controls aim at. A tap on the board puts a legal seat in the field `target`."""
        return None

    def may_target(self, view: View[RulesT, StateT], offer: Offer, seat: Seat) -> bool:
        return any(seat in dict(option.params).get("target", ()) for option in offer.options)

    def arrival_roles(self, view: View[RulesT, StateT]) -> Sequence[Role]:
        """The first is preselected. With none, a late arrival's sheet says it all."""
        return ()

    def corners(self, view: View[RulesT, StateT]) -> Sequence[int]:
        """Each fighter's colour, wherever on the screen they appear."""
        return range(len(view.names))

    def sides(self, view: View[RulesT, StateT]) -> Sequence[Hashable]:
        """A value for each fighter, which allies share."""
        return self.corners(view)

    def roll_label(self, view: View[RulesT, StateT]) -> str:
        return "Roll"

    def roll_caption(self, view: View[RulesT, StateT], pool: Pool) -> str:
        return f"{Dice(pool.dice)} {pool.label}".strip()

    def holder(self, view: View[RulesT, StateT], seat: Seat) -> str:
        """Who holds the phone to pick for this fighter."""
        return view.names[seat]

    def narrated_event(self, view: View[RulesT, StateT]) -> int:
        """The number of the event that `narrator` is asked to tell of."""
        return len(view.fight.events)

    def narrator(self, view: View[RulesT, StateT]) -> tuple[Seat | None, str]:
        """Who should tell what just happened, and a prompt for them."""
        return None, "Tell what happens"

    def tools(self, view: View[RulesT, StateT]) -> Markup:
        """Anything more to offer below the move, during the fight or after it."""
        return NOTHING

    def players_tools(self, view: View[RulesT, StateT]) -> Markup:
        """The part of that for a player's own phone. Its buttons run `view.intervening`."""
        return NOTHING


SomeTracker = Tracker[AnyRuleset, Hashable]
"""Any one system's tracker, as generic code sees it."""
