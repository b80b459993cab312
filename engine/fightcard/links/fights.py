"""A fight as a code, and what follows the code in its address."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from fightcard.core.manifest import MAX_FIGHTERS
from fightcard.core.models import checked
from fightcard.core.protocol import Seat
from fightcard.fight.events import Narrated
from fightcard.fight.fight import MAX_EVENTS, Fight
from fightcard.fight.header import Header
from fightcard.links.encoding.envelope import (
    WITH_EDITION,
    WITH_IDENTITY,
    damaged,
    lowest_version,
    unwrap_versioned,
    wrap,
)
from fightcard.links.encoding.packing import Reader, Writer, check_limit
from fightcard.links.kinds import Kind
from fightcard.links.log_codes import read_log, write_log
from fightcard.table.briefing import Briefing
from fightcard.table.showing import Showing

ID_BYTES = 8
_SHOWINGS: tuple[Showing, ...] = ("numbers", "word", "nothing")
_HIDING = re.compile(r"/gm([012]{1,99})(?![0-9A-Za-z])")
_BOTS = re.compile(r"/bot(?![0-9A-Za-z])")
_SENDER = re.compile(r"/by([0-9a-f]{1,6})(?![0-9A-Za-z])")


@dataclass(frozen=True, slots=True)
class LinkedFight:
    fight: Fight
    briefing: Briefing


def encode_fight(fight: Fight, *, narration: bool = True) -> str:
    return encode_linked_fight(LinkedFight(fight, Briefing()), narration=narration)


def encode_linked_fight(it: LinkedFight, *, narration: bool = True) -> str:
    """The code holds who the fighters are and whether they take wounds. `tail` has the rest."""
    fight, header, ids = it.fight, it.fight.header, it.briefing.characters
    edition, is_harmless = header.edition.written(), not it.briefing.leaves_wounds
    sheets = [sheet.model_dump(mode="json") for sheet in fight.line_up.fighters]
    version = WITH_IDENTITY if ids or is_harmless else lowest_version(edition, *sheets)
    if not narration:
        fight = Fight(header, (e for e in fight.events if not isinstance(e, Narrated)))
    inner = Writer()
    inner.system(header.system)
    inner.number(header.revision)
    inner.hex(header.id)
    if version >= WITH_EDITION:
        inner.value(edition)
    for model in (header.rulings, *header.fighters):
        inner.value(model.model_dump(mode="json"))
    write_log(inner, fight)
    if version >= WITH_IDENTITY:
        inner.number(is_harmless, _mask(ids))
        inner.hex("".join(ids[seat] for seat in sorted(ids)))

    outer = Writer()
    outer.number(len(header.fighters), len(fight.events))
    outer.deflate(inner)
    return wrap(Kind.FIGHT, bytes(outer.data), version)


def decode_fight(text: str) -> Fight:
    return decode_linked_fight(text).fight


def decode_linked_fight(text: str) -> LinkedFight:
    version, body = unwrap_versioned(Kind.FIGHT, text)
    outer = Reader(body)
    fighters, events = outer.number(), outer.number()
    check_limit(fighters, MAX_FIGHTERS, "fighters")
    check_limit(events, MAX_EVENTS, "events")

    inner = outer.inflate()
    header = {
        "system": inner.system(),
        "revision": inner.number(),
        "id": inner.hex(ID_BYTES),
        "edition": inner.value() if version >= WITH_EDITION else {},
        "rulings": inner.value(),
        "fighters": [inner.value() for _ in range(fighters)],
    }
    fight = Fight(checked(Header, header))
    read_log(inner, fight, events)
    briefing = _read_tail(text)
    if version >= WITH_IDENTITY:
        is_harmless, seats = inner.number(), inner.number()
        if is_harmless > 1 or seats >> len(fight.names):
            raise damaged()
        briefing["leaves_wounds"] = not is_harmless
        briefing["characters"] = {seat: inner.hex(ID_BYTES) for seat in _seats_in(seats)}
    inner.end()
    return LinkedFight(fight, checked(Briefing, briefing))


def fight_id_in(text: str) -> str:
    """The id of the fight in a link, without the cost of playing through its log."""
    outer = Reader(unwrap_versioned(Kind.FIGHT, text)[1])
    outer.number(), outer.number()
    inner = outer.inflate()
    inner.system(), inner.number()
    return inner.hex(ID_BYTES)


def tail(briefing: Briefing) -> str:
    """The end of a fight's address: `/byN` for its sender, `/gm012` for its hiding, and `/bot`."""
    by = "" if briefing.sender is None else f"/by{_mask(briefing.sender):x}"
    digits = "".join(str(_SHOWINGS.index(how)) for how in briefing.showing)
    return by + (digits and f"/gm{digits}") + "/bot" * briefing.had_bots


def _read_tail(route: str) -> dict[str, object]:
    by, gm = _SENDER.search(route), _HIDING.search(route)
    return {
        "sender": _seats_in(int(by[1], 16)) if by else None,
        "showing": [_SHOWINGS[int(digit)] for digit in gm[1][:MAX_FIGHTERS]] if gm else (),
        "had_bots": bool(_BOTS.search(route)),
    }


def _mask(seats: Iterable[Seat]) -> int:
    return sum(1 << seat for seat in seats)


def _seats_in(mask: int) -> list[Seat]:
    return [seat for seat in range(MAX_FIGHTERS) if mask >> seat & 1]
