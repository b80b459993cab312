"""The arithmetic of seals. Stored links depend on every byte hashed here."""

import json
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import count

from fightcard.core.dice import Pool
from fightcard.fight.events import Event, Revealed, Sealed

_WORD_BYTES = 4
_WORDS = 1 << (8 * _WORD_BYTES)


def _hash(*parts: object) -> bytes:
    return sha256(json.dumps(parts, separators=(",", ":")).encode()).digest()


def seal_of(fight_id: str, round_number: int, reveal: Revealed) -> Sealed:
    """The commitment that this reveal opens, and no other can."""
    bound = ("fightcard seal 1", fight_id, round_number, reveal.seat)
    digest = _hash(*bound, reveal.action, reveal.choice.args, reveal.salt)
    return Sealed(seat=reveal.seat, digest=digest.hex())


def openings(log: Sequence[Event]) -> dict[int, Revealed]:
    """The reveal that opened each seal of a checked log, by the seal's place in the log."""
    places, found = {}, {}
    for place, event in enumerate(log):
        if isinstance(event, Sealed):
            places[event.seat] = place
        elif isinstance(event, Revealed):
            found[places[event.seat]] = event
    return found


def shared_seed(fight_id: str, round_number: int, shares: Mapping[int, str]) -> str:
    """Mix every fighter's salt or nonce, so that no one of them decides the dice."""
    return _hash("fightcard dice 1", fight_id, round_number, sorted(shares.items())).hex()


def sealed_faces(seed: str, pool: Pool) -> tuple[int, ...]:
    words = _words(seed, pool)
    # Words past the last whole multiple of the sides are skipped, so that no face is favoured.
    return tuple(
        next(word for word in words if word < _WORDS - _WORDS % sides) % sides + 1
        for sides in pool.dice
    )


def _words(seed: str, pool: Pool) -> Iterator[int]:
    for block in count():
        digest = _hash(seed, pool.seat, pool.key, block)
        for start in range(0, len(digest), _WORD_BYTES):
            yield int.from_bytes(digest[start : start + _WORD_BYTES], "big")
