"""A fight as a code."""

from fightcard.events import Narrated
from fightcard.fight import MAX_EVENTS, Fight
from fightcard.header import MAX_FIGHTERS, Header
from fightcard.links.envelope import Kind, unwrap, wrap
from fightcard.links.log_codes import read_log, write_log
from fightcard.links.packing import Reader, Writer, check_limit
from fightcard.models import checked

ID_BYTES = 8


def encode_fight(fight: Fight, *, narration: bool = True) -> str:
    header = fight.header
    if not narration:
        fight = Fight(header, (e for e in fight.events if not isinstance(e, Narrated)))
    inner = Writer()
    inner.system(header.system)
    inner.number(header.revision)
    inner.hex(header.id)
    for model in (header.rulings, *header.fighters):
        inner.value(model.model_dump(mode="json"))
    write_log(inner, fight)

    outer = Writer()
    outer.number(len(header.fighters), len(fight.events))
    outer.deflate(inner)
    return wrap(Kind.FIGHT, bytes(outer.data))


def decode_fight(text: str) -> Fight:
    outer = Reader(unwrap(Kind.FIGHT, text))
    fighters, events = outer.number(), outer.number()
    check_limit(fighters, MAX_FIGHTERS, "fighters")
    check_limit(events, MAX_EVENTS, "events")

    inner = outer.inflate()
    header = {
        "system": inner.system(),
        "revision": inner.number(),
        "id": inner.hex(ID_BYTES),
        "rulings": inner.value(),
        "fighters": [inner.value() for _ in range(fighters)],
    }
    fight = Fight(checked(Header, header))
    read_log(inner, fight, events)
    inner.end()
    return fight
