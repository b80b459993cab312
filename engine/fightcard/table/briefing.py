"""What a fight's sender says about it, beside its header and its log."""

import re
from collections.abc import Container
from typing import Self

from pydantic import Field

from fightcard.core.manifest import MAX_FIGHTERS
from fightcard.core.models import Model
from fightcard.core.protocol import Seat
from fightcard.fight.events import SeatNumber
from fightcard.fight.header import Id
from fightcard.table.by_post import PostTable
from fightcard.table.private.part import SeatKey
from fightcard.table.showing import Showing

_ID = re.compile(r"[0-9a-f]{16}")


class Briefing(Model):
    """Anybody can write one, so it only fills in what a device does not know yet.

    It is no part of the fight: copies with different briefings, or none, are sealed and merged
    alike.
    """

    sender: tuple[SeatNumber, ...] | None = Field(None, max_length=MAX_FIGHTERS)
    """The fighters that the sender plays, if the fight is by post."""
    showing: tuple[Showing, ...] = Field((), max_length=MAX_FIGHTERS)
    """What players see of each fighter, for the use of another GM."""
    had_bots: bool = False
    """A bot played somebody, which matters to whoever counts playtests."""
    characters: dict[SeatKey, Id] = Field(default_factory=dict)
    """The id of the character that each fighter is a copy of."""
    leaves_wounds: bool = True

    @classmethod
    def of(cls, table: PostTable, *, leaves_wounds: bool = True) -> Self:
        """A table's briefing. It does not identify a fighter who is hidden or masked."""
        showing = table.private.gm.shown(table.fight)
        ids = {**table.roster_ids, **table.identities}
        return cls(
            sender=table.played_here,
            showing=tuple(showing) if table.hides_anything else (),
            had_bots=table.had_bots,
            characters={
                seat: id
                for seat, id in sorted(ids.items())
                if showing[seat] == "numbers" and _ID.fullmatch(id)
            },
            leaves_wounds=leaves_wounds and table.leaves_wounds,
        )

    def set_up(self, table: PostTable) -> None:
        """Tell a table that is new to this device all that the sender says."""
        seating = table.private.seating
        seating.bots_elsewhere, seating.is_harmless = self.had_bots, not self.leaves_wounds
        table.learn_identities(self.characters)
        if self.sender is not None:
            table.sender = self.sender
        if len(self.showing) == len(table.fight.names):
            for seat, how in enumerate(self.showing):
                table.show([seat], how)
            if self.sender is None:
                table.play_as(None)

    def add_to(self, table: PostTable, known: Container[Seat]) -> None:
        """Tell a table who its fighters are, and hide any whose seat is not `known` here."""
        table.learn_identities(self.characters)
        for seat, how in enumerate(self.showing[: len(table.fight.names)]):
            if seat not in known and how != "numbers":
                table.show([seat], how)
