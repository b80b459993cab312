"""This phone's part in a game night that another device hosts."""

from typing import Any, ClassVar

from fightcard.formats.records import Document


class NightSeat(Document):
    """A player's seat at a game night. It has the night's id, and the name of whoever is played."""

    kind: ClassVar = "seat"

    status: str = ""
    is_over: bool = False
    """Its fight has ended. The night may yet go on to another."""
    guest: dict[str, Any]
    """A `fightcard.night.guest.Guest`. As data, so that lists and backups do not load that."""
