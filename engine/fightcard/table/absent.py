"""Fighters whose arrival was undone. The private part must not name them until it is redone."""

from dataclasses import dataclass

from fightcard.core.protocol import Seat
from fightcard.table.private import Private


@dataclass(frozen=True, slots=True)
class _Part:
    bot: str
    character: str
    is_played_here: bool


class Absent:
    def __init__(self) -> None:
        self._parts: dict[Seat, _Part] = {}

    def set_aside(self, private: Private, present: int) -> None:
        for seat in {*private.bots, *private.characters, *(private.plays or ())}:
            if seat >= present:
                bot, character = private.bots.pop(seat, ""), private.characters.pop(seat, "")
                self._parts[seat] = _Part(bot, character, seat in (private.plays or ()))
        if private.plays:
            private.plays = tuple(seat for seat in private.plays if seat < present)

    def bring_back(self, private: Private, present: int) -> None:
        for seat in [seat for seat in self._parts if seat < present]:
            part = self._parts.pop(seat)
            private.bots |= {seat: part.bot} if part.bot else {}
            private.characters |= {seat: part.character} if part.character else {}
            if part.is_played_here and private.plays is not None:
                private.plays = tuple(sorted({*private.plays, seat}))
