"""This device's part of a fight. It is stored beside the log and never travels in a link."""

from typing import Literal

from pydantic import ConfigDict, Field

from fightcard.core.models import Model
from fightcard.fight.events import (
    Chosen,
    Digest,
    Event,
    Narrated,
    Picked,
    Revealed,
    Salt,
    SeatNumber,
)

Showing = Literal["numbers", "word", "nothing"]


class KeptDice(Model):
    """Undone faces by the sides of their dice, in the order rolled."""

    faces: dict[int, tuple[int, ...]]
    entered: bool = False
    total_only: bool = False
    """Only their total was given, so the faces are stand-ins and must not be shown."""


class Private(Model):
    model_config = ConfigDict(frozen=False)

    held: list[Picked] = Field(default_factory=list)
    """Picks for a secret question, kept out of the log until all are in."""
    held_at: dict[SeatNumber, int] = Field(default_factory=dict)
    """How long the log was when each was held, so that undo takes things back in order."""
    held_together: list[SeatNumber] = Field(default_factory=list)
    """Those whose pick was held in the same action as the one before it."""
    joined: list[int] = Field(default_factory=list)
    """The places in the log, in order, of events that share an action with the one before."""
    undone: list[tuple[Event, ...]] = Field(default_factory=list)
    """Actions that redo would bring back, the next one last."""
    kept_dice: dict[str, KeptDice] = Field(default_factory=dict)
    seen_picks: dict[str, Chosen] = Field(default_factory=dict)
    """Undone picks whose dice or opposing pick had been seen."""

    plays: tuple[SeatNumber, ...] | None = None
    """The fighters played here, when the others are on other devices."""
    sender: tuple[SeatNumber, ...] = ()
    """Those played by whoever sent the link that brought the fight here, if it said."""
    secrets: dict[Digest, Revealed] = Field(default_factory=dict)
    """What opens each seal that was made here. It is dropped once used."""
    shared_seals: list[Digest] = Field(default_factory=list)
    """Seals whose picks no screen may show, since an opponent has had this phone too."""
    verified: list[Salt] = Field(default_factory=list)
    """The reveals whose seals were stored here while still closed."""
    undo_floor: int = Field(0, ge=0)
    """How many events are beyond undo, because of a seal or of another device's move."""
    unsent: bool = False
    """The log has changed here since it was last passed on."""
    turn_start: int = Field(0, ge=0)
    """How many events the others had when those changes began."""
    post_format: str = ""
    """The format of the last post that was copied, unless a bare link was sent since."""

    notes: list[Narrated] = Field(default_factory=list)
    """The GM's own notes, each with its round."""
    showing: dict[SeatNumber, Showing] = Field(default_factory=dict)
    """What the players' view shows of each fighter, where the GM has chosen."""

    bots: dict[SeatNumber, str] = Field(default_factory=dict)
    """The strength of each fighter that the app plays."""
    show_odds: bool = True
    characters: dict[SeatNumber, str] = Field(default_factory=dict)
    """The roster id that each fighter was copied from."""
