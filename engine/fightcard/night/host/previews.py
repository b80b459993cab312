"""Moves in words, for the host to check before they are played. A secret pick stays secret."""

from dataclasses import dataclass

from fightcard.core.choices import allows
from fightcard.core.protocol import Seat
from fightcard.night.host.fighters import UnfitError, choice_of, seat_of
from fightcard.night.moves import Move
from fightcard.table.table import Table


@dataclass(frozen=True, slots=True)
class Preview:
    seat: Seat | None
    """The fighter who moves. None for a newcomer, or for a fighter who has gone."""
    name: str
    text: str
    """What the move does, in words that follow the fighter's name."""
    narration: str = ""


def preview_of(table: Table, move: Move) -> Preview:
    if move.sheet is not None:
        return Preview(None, str(move.sheet.get("name", "A player"))[:60], "asks to join")
    fighter = move.steps[0].fighter if move.steps else move.teller
    try:
        if move.fight != table.fight.header.id:
            raise UnfitError("over")
        seat = seat_of(table, (move.claim if fighter is None else fighter) or 0)
    except UnfitError:
        return Preview(None, "A player", "answers a fight that has moved on")
    name = table.fight.rules.names[seat]
    if move.claim is not None:
        return Preview(seat, name, "is claimed by a player")
    if not move.steps:
        return Preview(seat, name, "tells", "" if seat in table.locked_in else move.narration)
    if move.round > table.fight.now.round:
        return Preview(seat, name, "has picked for the next round")
    text = _open_step(table, seat, move)
    if text is None:
        return Preview(seat, name, "has picked in secret" if _is_secret(table, seat) else "moves")
    return Preview(seat, name, text, move.narration)


def _open_step(table: Table, seat: Seat, move: Move) -> str | None:
    """The first step in words, if anyone may know it."""
    step, now = move.steps[0], table.fight.now
    if step.kind != "pick":
        return "yields" if step.text == "yield" else _KINDS[step.kind]
    offer = next((it for it in table.to_pick if it.seat == seat and not it.secret), None)
    try:
        choice = choice_of(table, step)
    except UnfitError:
        return None
    if not (offer and move.round == now.round and allows(offer.options, choice)):
        return None
    text: str = now.rules.describe(now.state, seat, choice)
    return text


def _is_secret(table: Table, seat: Seat) -> bool:
    return any(it.seat == seat and it.secret for it in table.to_pick)


_KINDS = {"roll": "rolls", "dice": "has rolled their own dice", "intervene": "gives an order"}
