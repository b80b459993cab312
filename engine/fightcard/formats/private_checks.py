"""Checking a fight's private part against its log, as a record is read.

What is plainly wrong is refused, so that it can be mended. What is merely of no use is dropped.
"""

from contextlib import suppress

from fightcard.errors import Refusal
from fightcard.fight.events import Picked, Sealed
from fightcard.fight.fight import Fight
from fightcard.fight.seals import seal_of
from fightcard.table.private import Private
from fightcard.table.table import Table
from fightcard.text.markup import FORMATS


def check_private(table: Table) -> None:
    fight, private = table.fight, table.private
    _check_seats(fight, private)
    _check_secrets(fight, private)
    for kept in private.kept_dice.values():
        for sides, faces in kept.faces.items():
            if not all(1 <= face <= sides for face in faces):
                raise Refusal(f"The private part keeps a face that no d{sides} has.")

    length = len(fight.events)
    private.held = _still_held(fight, private.held)
    private.sender = tuple(seat for seat in private.sender if seat < len(fight.names))
    private.joined = sorted({place for place in private.joined if 0 < place < length})
    private.undone = [action for action in private.undone if action]
    private.undo_floor = min(private.undo_floor, length)
    private.turn_start = min(private.turn_start, length)
    if private.post_format not in FORMATS:
        private.post_format = ""


def _check_seats(fight: Fight, private: Private) -> None:
    """The other fields may name a reinforcement whose arrival was undone, which does no harm."""
    seats = [*(private.plays or ()), *private.bots, *private.characters]
    seats += [pick.seat for pick in (*private.held, *private.secrets.values())]
    if any(seat >= len(fight.names) for seat in seats):
        raise Refusal("The private part names a fighter who is not in this fight.")


def _check_secrets(fight: Fight, private: Private) -> None:
    if not private.secrets:
        return
    secrets, private.secrets = private.secrets, {}
    for before, seal in zip(fight.moments, fight.events, strict=False):
        if isinstance(seal, Sealed) and (secret := secrets.get(seal.digest)):
            if seal_of(fight.header.id, before.round, secret) != seal:
                name = fight.rules.names[seal.seat]
                raise Refusal(f"The private part has a secret that does not open {name}’s seal.")
            fight.referee.check_sealed(before, secret)
            private.secrets[seal.digest] = secret


def _still_held(fight: Fight, held: list[Picked]) -> list[Picked]:
    """A pick that cannot be played would block the round, so it is asked for again."""
    now, kept = fight.now, []
    offers = {offer.seat: offer for offer in now.unanswered}
    for pick in held:
        # The last to pick is never held: that pick sends them all to the log.
        if pick.seat in offers and len(offers) > 1 and pick.nonce is None:
            with suppress(Refusal):
                fight.rules.check(now.state, pick.seat, offers[pick.seat].options, pick.choice)
                kept.append(pick)
                del offers[pick.seat]
    return kept
