"""Whose posts may be pasted into a Facility fight."""

from fightcard.core.protocol import Seat
from fightcard_web.systems.facility.view import FacilityView

PASTED = "reply"
"""The field that holds a post while it is being read."""


def writers(view: FacilityView) -> list[Seat]:
    """The seats whose posts may be pasted here."""
    table = view.table
    if table.is_watching:
        return []
    seats = range(len(view.names))
    return [s for s in seats if not table.plays(s) or (view.plays(s) and not table.by_post)]
