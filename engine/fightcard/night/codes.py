"""Views and moves as codes. Anyone can read a view, and only its host can make one.

A move is encrypted under a key that its phone shares with the host alone, which also proves who
sent it.
"""

import os
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

from pydantic_core import from_json, to_json

from fightcard.core import registry
from fightcard.core.models import checked
from fightcard.errors import Refusal
from fightcard.links.encoding.envelope import WITH_EDITION, damaged, too_new, unwrap, wrap
from fightcard.links.encoding.packing import Reader, Writer, check_limit
from fightcard.links.fights import ID_BYTES
from fightcard.links.kinds import Kind
from fightcard.night.crypto import NONCE_BYTES, PUBLIC_BYTES, SIGNATURE_BYTES, Crypto
from fightcard.night.moves import Parcel
from fightcard.night.primer import PRIMER
from fightcard.night.views import HostedView
from fightcard.table.private.hosting import Keys, Night

MOST_BYTES = 200_000
"""The most that a view or a parcel may hold once it is inflated."""
_STEPS_BLOCK = 192
"""Secret picks are padded to a multiple of this many bytes."""
_MOVE_HEAD = ID_BYTES + PUBLIC_BYTES + NONCE_BYTES


@dataclass(frozen=True, slots=True)
class SignedView:
    """A decoded view, whose signature has yet to be checked."""

    view: HostedView
    signer: str
    host_key: str
    """The host's public key, which moves are encrypted to."""
    signature: bytes
    signed: bytes

    @property
    def night(self) -> str:
        return night_id(self.signer)


@dataclass(frozen=True, slots=True)
class SealedParcel:
    record: str
    """The host's id for the fight."""
    sender: str
    nonce: bytes
    sealed: bytes

    @property
    def context(self) -> bytes:
        return bytes.fromhex(self.record + self.sender)


def night_id(signer: str) -> str:
    return sha256(bytes.fromhex(signer)).hexdigest()[: 2 * ID_BYTES]


def phone_id(key: str) -> str:
    return sha256(bytes.fromhex(key)).hexdigest()[:12]


async def encode_view(crypto: Crypto, night: Night, view: HostedView) -> str:
    body = _view_body(night, view)
    signature = await crypto.sign(night.signing.private, body)
    return wrap(Kind.HOSTED_VIEW, signature + body, WITH_EDITION)


def shortened(night: Night, view: HostedView, letters: int) -> HostedView:
    """The view with as much of its log as keeps its code within so many letters."""
    while view.lines:
        body = bytes(SIGNATURE_BYTES) + _view_body(night, view)
        if len(wrap(Kind.HOSTED_VIEW, body)) <= letters:
            break
        view = view.model_copy(update={"lines": view.lines[1 + len(view.lines) // 6 :]})
    return view


@lru_cache(maxsize=2)
def decode_view(text: str) -> SignedView:
    body = unwrap(Kind.HOSTED_VIEW, text)
    outer = Reader(body)
    signature = bytes.fromhex(outer.hex(SIGNATURE_BYTES))
    signer, host_key = outer.hex(PUBLIC_BYTES), outer.hex(PUBLIC_BYTES)
    view = checked(HostedView, _from_json(outer.inflate(MOST_BYTES, PRIMER).rest()))
    if view.board.system not in registry.listings():
        raise too_new()
    return SignedView(view, signer, host_key, signature, body[SIGNATURE_BYTES:])


async def check_view(crypto: Crypto, signed: SignedView) -> None:
    if not await crypto.verify(signed.signer, signed.signature, signed.signed):
        raise Refusal("This link was changed after the GM made it. Ask the GM for it again.")


async def encode_parcel(crypto: Crypto, keys: Keys, signed: SignedView, parcel: Parcel) -> str:
    view, nonce = signed.view, os.urandom(NONCE_BYTES)
    context = bytes.fromhex((view.record or view.fight) + keys.public)
    body = _parcel_body(parcel)
    sealed = await crypto.encrypt(keys.private, signed.host_key, nonce, body, context)
    return wrap(Kind.MOVE, context + nonce + sealed, WITH_EDITION)


def decode_parcel(text: str) -> SealedParcel:
    body = unwrap(Kind.MOVE, text)
    check_limit(len(body), MOST_BYTES, "bytes")
    head = Reader(body)
    record, sender, nonce = head.hex(ID_BYTES), head.hex(PUBLIC_BYTES), head.hex(NONCE_BYTES)
    return SealedParcel(record, sender, bytes.fromhex(nonce), body[_MOVE_HEAD:])


async def open_parcel(crypto: Crypto, night: Night, parcel: SealedParcel) -> Parcel:
    body = await crypto.decrypt(
        night.agreeing.private, parcel.sender, parcel.nonce, parcel.sealed, parcel.context
    )
    if body is None:
        raise Refusal(
            "This move answers another invitation, or was changed on its way. "
            "Send that player your latest update."
        )
    outer = Reader(body)
    steps, seen = _from_json(outer.text().encode()), outer.number()
    moves = _from_json(outer.inflate(MOST_BYTES, PRIMER).rest())
    if not (isinstance(steps, list) and isinstance(moves, list)):
        raise damaged()
    secret = (it for it in moves if isinstance(it, dict) and it.get("is_secret"))
    for move, its in zip(secret, steps, strict=False):
        move["steps"] = its
    return checked(Parcel, {"seen": seen, "moves": moves})


def _view_body(night: Night, view: HostedView) -> bytes:
    """Encode a view as JSON, which pydantic handles several times faster than links' packing."""
    inner, outer = Writer(), Writer()
    inner.data += view.model_dump_json(exclude_defaults=True).encode()
    outer.hex(night.signing.public + night.agreeing.public)
    outer.deflate(inner, MOST_BYTES, PRIMER)
    return bytes(outer.data)


def _parcel_body(parcel: Parcel) -> bytes:
    """Secret picks come first and are not compressed, since that too would tell of them."""
    moves = [move.model_dump(mode="json", exclude_defaults=True) for move in parcel.moves]
    steps = to_json([move.pop("steps") for move in moves if move.get("is_secret")])
    inner, outer = Writer(), Writer()
    padding = -len(steps) % _STEPS_BLOCK if any(it.is_secret for it in parcel.moves) else 0
    outer.text(steps.decode() + " " * padding)
    outer.number(parcel.seen)
    inner.data += to_json(moves)
    outer.deflate(inner, MOST_BYTES, PRIMER)
    return bytes(outer.data)


def _from_json(data: bytes) -> object:
    try:
        return from_json(data, allow_inf_nan=False)
    except ValueError:
        raise damaged() from None
