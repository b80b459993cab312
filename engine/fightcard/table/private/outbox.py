"""A move that was made here counts as unsent until it has left this device."""

from pydantic import Field

from fightcard.fight.fight import Fight
from fightcard.table.private.part import Part
from fightcard.text.markup import FORMATS


class Outbox(Part):
    unsent: bool = False
    """The log has changed here since it was last passed on."""
    offered: bool = False
    """Whether the unsent changes were put in a share sheet, which does not tell if it sent them."""
    turn_start: int = Field(0, ge=0)
    """How many events the others had when those changes began."""
    post_format: str = ""
    """The format of the last post that was copied, unless a bare link was sent since."""

    def changed(self, unchanged: int) -> None:
        """The log has changed here, past its first `unchanged` events."""
        goes_on = self.unsent and not self.offered
        self.turn_start = min(self.turn_start, unchanged) if goes_on else unchanged
        self.send_again()

    def send_again(self) -> None:
        self.unsent, self.offered = True, False

    def fit_to(self, fight: Fight) -> None:
        self.turn_start = min(self.turn_start, len(fight.events))
        if self.post_format not in FORMATS:
            self.post_format = ""
