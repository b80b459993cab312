"""A log's events as bytes.

Sealed dice and the digest of an opened seal are left out and worked out again. A reveal that
was tampered with therefore shows as a different seal from the one that a device has stored.
"""

from collections.abc import Mapping
from enum import IntEnum

from fightcard.core.models import checked
from fightcard.errors import Refusal
from fightcard.fight import seals
from fightcard.fight.events import (
    NONCE_BYTES,
    SALT_BYTES,
    Chosen,
    Ended,
    Event,
    Intervened,
    Joined,
    Narrated,
    Picked,
    Revealed,
    Rolled,
    Sealed,
)
from fightcard.fight.fight import Fight
from fightcard.links.encoding.envelope import damaged, too_new
from fightcard.links.encoding.packing import Reader, Writer

_DIGEST_BYTES = 32
_CHANGED = 1
"""Added to the code of a pick or roll that was made with hindsight."""


class _Code(IntEnum):
    """Links hold these numbers: add to them, but never change one."""

    PICK = 0
    ANSWER = 2
    APP_ROLL = 4
    ENTERED_ROLL = 6
    SEALED_ROLL = 8
    CLOSED_SEAL = 9
    OPENED_SEAL = 10
    REVEAL = 11
    NARRATION = 12
    NOTE = 13
    INTERVENTION = 14
    END = 15
    LATE_NARRATION = 16
    """Narration that tells of an earlier round."""
    ENTERED_TOTAL = 17
    JOIN = 18


def write_log(out: Writer, fight: Fight) -> None:
    opened = seals.openings(fight.events)
    for place, event in enumerate(fight.events):
        _write_event(out, event, opened.get(place))


def write_reveal(out: Writer, reveal: Revealed) -> None:
    _write_chosen(out, reveal)
    out.hex(reveal.salt)


def _write_chosen(out: Writer, event: Chosen) -> None:
    out.number(event.seat)
    out.value(event.action)
    out.value(dict(event.choice.args))


def _write_event(out: Writer, event: Event, opening: Revealed | None) -> None:
    match event:
        case Picked():
            out.number((_Code.ANSWER if event.nonce else _Code.PICK) + event.changed)
            _write_chosen(out, event)
            out.hex(event.nonce or "")
        case Rolled(source="sealed"):
            out.number(_Code.SEALED_ROLL, event.seat)
        case Rolled(total=int(total)):
            out.number(_Code.ENTERED_TOTAL, event.seat, total, event.changed)
        case Rolled():
            code = _Code.APP_ROLL if event.source == "app" else _Code.ENTERED_ROLL
            out.number(code + event.changed, event.seat)
            out.numbers(event.faces)
        case Sealed() if opening:
            out.number(_Code.OPENED_SEAL)
            write_reveal(out, opening)
        case Sealed():
            out.number(_Code.CLOSED_SEAL, event.seat)
            out.hex(event.digest)
        case Revealed():
            out.number(_Code.REVEAL, event.seat)
        case Narrated(round=int(told)):
            out.number(_Code.LATE_NARRATION, told)
            out.value(event.seat)
            out.text(event.text)
        case Narrated(seat=int(seat)):
            out.number(_Code.NARRATION, seat)
            out.text(event.text)
        case Narrated():
            out.number(_Code.NOTE)
            out.text(event.text)
        case Intervened():
            out.number(_Code.INTERVENTION)
            _write_chosen(out, event)
        case Joined():
            out.number(_Code.JOIN)
            out.value(list(event.sheets))
        case Ended():
            out.number(_Code.END)
            out.numbers(event.winners)


def read_log(source: Reader, fight: Fight, length: int) -> None:
    """Record each event in turn, so that the rules check every one."""
    openings: dict[int, Revealed] = {}
    for number in range(1, length + 1):
        try:
            fight.record(_read_event(source, fight, openings))
        except Refusal as refusal:
            raise Refusal(f"Event {number} of this link cannot be played. {refusal}") from None


def read_reveal(source: Reader) -> Revealed:
    return checked(Revealed, {**_read_chosen(source), "salt": source.hex(SALT_BYTES)})


def _read_chosen(source: Reader) -> Mapping[str, object]:
    return {"seat": source.number(), "action": source.value(), "args": source.value()}


def _read_event(source: Reader, fight: Fight, openings: dict[int, Revealed]) -> Event:
    code = source.number()
    changed = code < _Code.SEALED_ROLL and bool(code & _CHANGED)
    match code - changed:
        case _Code.PICK | _Code.ANSWER:
            chosen = _read_chosen(source)
            nonce = source.hex(NONCE_BYTES) if code >= _Code.ANSWER else None
            return checked(Picked, {**chosen, "changed": changed, "nonce": nonce})
        case _Code.APP_ROLL | _Code.ENTERED_ROLL:
            dice = {"seat": source.number(), "faces": source.numbers(), "changed": changed}
            origin = "entered" if code >= _Code.ENTERED_ROLL else "app"
            return checked(Rolled, {**dice, "source": origin})
        case _Code.ENTERED_TOTAL:
            total = {"seat": source.number(), "total": source.number(), "changed": source.number()}
            return checked(Rolled, {**total, "faces": (), "source": "entered"})
        case _Code.SEALED_ROLL:
            pool, seed = fight.now.pool(source.number()), fight.now.seed
            if pool is None or seed is None:
                raise Refusal("No dice are due from a secret pick.")
            return Rolled(seat=pool.seat, faces=seals.sealed_faces(seed, pool), source="sealed")
        case _Code.CLOSED_SEAL:
            return checked(Sealed, {"seat": source.number(), "digest": source.hex(_DIGEST_BYTES)})
        case _Code.OPENED_SEAL:
            reveal = read_reveal(source)
            openings[reveal.seat] = reveal
            return seals.seal_of(fight.header.id, fight.now.round, reveal)
        case _Code.REVEAL:
            if (seat := source.number()) not in openings:
                raise damaged()
            return openings.pop(seat)
        case _Code.NARRATION:
            return checked(Narrated, {"seat": source.number(), "text": source.text()})
        case _Code.LATE_NARRATION:
            told = {"round": source.number(), "seat": source.value(), "text": source.text()}
            return checked(Narrated, told)
        case _Code.NOTE:
            return checked(Narrated, {"text": source.text()})
        case _Code.INTERVENTION:
            return checked(Intervened, _read_chosen(source))
        case _Code.JOIN:
            return checked(Joined, {"sheets": source.value()})
        case _Code.END:
            return checked(Ended, {"winners": source.numbers()})
    raise too_new()
