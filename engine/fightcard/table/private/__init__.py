"""This device's part of a fight. It is stored beside the log and never travels in a link."""

from dataclasses import dataclass, field
from functools import cache
from typing import Self

from fightcard.core.models import checked
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.table.private.gm_secrets import GmSecrets
from fightcard.table.private.held_picks import HeldPicks
from fightcard.table.private.hosting import Hosting
from fightcard.table.private.outbox import Outbox
from fightcard.table.private.part import Part
from fightcard.table.private.seal_keys import SealKeys
from fightcard.table.private.seating import Seating
from fightcard.table.private.undo_history import UndoHistory
from fightcard.table.private.undo_memory import UndoMemory


@dataclass
class Private:
    """This device's part of a fight. It is stored as one object, with all its parts' fields."""

    picks: HeldPicks = field(default_factory=HeldPicks.blank)
    history: UndoHistory = field(default_factory=UndoHistory.blank)
    memory: UndoMemory = field(default_factory=UndoMemory.blank)
    seals: SealKeys = field(default_factory=SealKeys.blank)
    outbox: Outbox = field(default_factory=Outbox.blank)
    seating: Seating = field(default_factory=Seating.blank)
    gm: GmSecrets = field(default_factory=GmSecrets.blank)
    hosting: Hosting = field(default_factory=Hosting.blank)

    @classmethod
    def read(cls, stored: dict[str, object], fight: Fight) -> Self:
        """What is plainly wrong is refused, so that it can be mended. What is of no use goes."""
        unread, parts = dict(stored), {}
        for name, blank in vars(cls()).items():
            own = {key: unread.pop(key) for key in type(blank).model_fields if key in unread}
            parts[name] = checked(type(blank), own) if own else blank
        if unread:
            raise Refusal(f"The private part has an unknown field, “{next(iter(unread))[:40]}”.")
        private = cls(**parts)
        private.picks.fit_to(fight)
        private.history.fit_to(fight)
        private.seals.fit_to(fight)
        private.outbox.fit_to(fight)
        seats = len(fight.names) + private.history.arrivals_to_redo
        private.seating.check_played(seats)
        private.forget_seats_from(seats)
        return private

    @property
    def parts(self) -> list[Part]:
        return list(vars(self).values())

    def filled_fields(self) -> dict[str, object]:
        """The fields of all the parts, without those that are blank."""
        blank = _blank_fields()
        fields = (field for part in self.parts for field in vars(part).items())
        return {name: value for name, value in fields if value != blank[name]}

    def forget_seats_from(self, first: int) -> None:
        self.seating.forget_seats_from(first)
        self.gm.forget_seats_from(first)
        self.hosting.forget_seats_from(first)

    def adopt(self, copy: "Private", fight: Fight) -> None:
        """Take over what only a backup of this part knows, and is still of use in the fight."""
        self.memory.adopt(copy.memory)
        self.seals.adopt(copy.seals, fight)
        self.outbox.post_format = self.outbox.post_format or copy.outbox.post_format
        self.seating.characters = copy.seating.characters | self.seating.characters
        self.seating.identities = copy.seating.identities | self.seating.identities
        self.gm.adopt(copy.gm)


@cache
def _blank_fields() -> dict[str, object]:
    return {name: value for part in Private().parts for name, value in part}
