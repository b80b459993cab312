"""The arithmetic of seals. Stored links depend on every byte hashed here."""

import json
from collections.abc import Iterator, Mapping
from hashlib import sha256
from itertools import count

from fightcard.choices import Choice
from fightcard.dice import Pool

_WORD_BYTES = 4
_WORDS = 1 << (8 * _WORD_BYTES)


def _hash(*parts: object) -> bytes:
    return sha256(json.dumps(parts, separators=(",", ":")).encode()).digest()


def commitment(fight_id: str, round_number: int, seat: int, choice: Choice, salt: str) -> str:
    bound = ("fightcard seal 1", fight_id, round_number, seat)
    return _hash(*bound, choice.action, choice.args, salt).hex()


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
        digest = _hash(seed, pool.seat, pool.purpose, block)
        for start in range(0, len(digest), _WORD_BYTES):
            yield int.from_bytes(digest[start : start + _WORD_BYTES], "big")
