"""Who is behind each fighter: a person here, one elsewhere, a bot, a character of the roster."""

from pydantic import Field

from fightcard.errors import Refusal
from fightcard.fight.events import SeatNumber
from fightcard.table.private.part import Part, SeatKey


class Seating(Part):
    """Who plays each seat. It keeps undone reinforcements for as long as they can be redone."""

    plays: tuple[SeatNumber, ...] | None = None
    """The fighters played here, when the others are on other devices."""
    sender: tuple[SeatNumber, ...] = ()
    """The fighters of whoever sent the link that brought the fight here."""
    undecided: bool = False
    """The fight came from elsewhere, and its owner has yet to choose to play or only to watch."""
    bots: dict[SeatKey, str] = Field(default_factory=dict)
    """The strength of each fighter that the app plays."""
    bots_elsewhere: bool = False
    """The link that brought the fight here said that a bot had played in it."""
    characters: dict[SeatKey, str] = Field(default_factory=dict)
    """The roster id that each fighter was copied from."""
    identities: dict[SeatKey, str] = Field(default_factory=dict)
    """The character that a link or a file said each fighter is. It need not be in the roster."""
    is_harmless: bool = False
    """The link that brought the fight here said that it leaves no wounds, as a bout does."""
    show_odds: bool = True
    """Whether the people here want to see the odds."""

    def check_played(self, seats: int) -> None:
        if any(seat >= seats for seat in self.plays or ()):
            raise Refusal("The private part names a fighter who is not in this fight.")

    def forget_seats_from(self, first: int) -> None:
        if self.plays:
            self.plays = tuple(seat for seat in self.plays if seat < first)
        self.sender = tuple(seat for seat in self.sender if seat < first)
        self.bots = {seat: it for seat, it in self.bots.items() if seat < first}
        self.characters = {seat: it for seat, it in self.characters.items() if seat < first}
        self.identities = {seat: it for seat, it in self.identities.items() if seat < first}
