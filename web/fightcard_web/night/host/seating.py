"""How each seat of a hosted fight stands, for the desk and the fight screen."""

from dataclasses import dataclass
from typing import Literal

from fightcard.core.protocol import Seat
from fightcard.night.host import seats, showing
from fightcard_web.night.connection import Status
from fightcard_web.night.host import hub
from fightcard_web.seam.view import View

Holder = Literal["live", "dropped", "by-hand", "free", "bot", "gm", "masked"]
_WORDS: dict[Holder, str] = {
    "live": "On their phone, connected",
    "dropped": "On their phone, which has dropped out",
    "by-hand": "On their phone, by link or QR code",
    "free": "Free: you play them until somebody joins",
    "bot": "A bot",
    "gm": "You",
    "masked": "You, while you hide them or their numbers",
}


@dataclass(frozen=True, slots=True)
class SeatRow:
    seat: Seat
    name: str
    holder: Holder
    phone: str
    is_awaited: bool
    is_locked_in: bool
    has_moved: bool
    """Whether this seat's move has come and can be played. An undo leaves that to the host."""
    is_stuck: bool
    """Whether all that this fighter could do aims at somebody hidden."""

    @property
    def words(self) -> str:
        return _WORDS[self.holder]


def rows(view: View) -> list[SeatRow]:
    table, phones, stuck = view.table, view.table.phone_seats, showing.unaskable(view.table)
    waiting, now = seats.night_of(table).waiting, view.now.round
    moved = {id for id, move in waiting if move.get("steps") and move.get("round") == now}
    return [
        SeatRow(
            seat,
            name,
            _holder(view, seat),
            phones.get(seat, ""),
            is_awaited=seat in table.movers,
            is_locked_in=seat in table.locked_in,
            has_moved=phones.get(seat) in moved,
            is_stuck=seat in stuck,
        )
        for seat, name in enumerate(view.names)
    ]


def must_send(view: View) -> bool:
    """Whether a phone that is not connected has yet to be sent the latest view."""
    night, its_hub = seats.night_of(view.table), hub.of(view)
    by_hand = (id for id in night.phones if its_hub.status_of(id) is not Status.LIVE)
    is_wanted = not set(by_hand).isdisjoint(view.table.phone_seats.values())
    return is_wanted and its_hub.latest(view).serial != night.sent[0]


def _holder(view: View, seat: Seat) -> Holder:
    table = view.table
    if phone := table.phone_seats.get(seat):
        status = hub.of(view).status_of(phone)
        return "live" if status is Status.LIVE else "dropped" if status else "by-hand"
    if seat in table.bots:
        return "bot"
    if seat not in table.fit_for_phones:
        return "masked"
    return "free" if seat in seats.night_of(table).free else "gm"
