"""What a phone tells the host. Fighters are named by the ids that views give them."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StrictInt, StrictStr

from fightcard.core.manifest import MAX_FIGHTERS
from fightcard.core.models import MAX_PROSE, Model
from fightcard.fight.header import Id

MOST_MOVES = 20
"""The most moves that one phone may have on their way."""
MAX_NARRATION = 5 * MAX_PROSE

Number = Annotated[StrictInt, Field(ge=0, le=10**9)]
Why = Literal[
    "taken", "not_yours", "answered", "late", "over", "gone", "illegal", "no_room", "undone"
]
"""Why a move was refused. Views are public, so they give only this key and never the pick."""


class Step(NamedTuple):
    """A pick, a roll of the host's dice, real dice as they were typed, or an intervention."""

    kind: Literal["pick", "roll", "dice", "intervene"]
    fighter: Number
    text: Annotated[str, Field(max_length=2_000)] = ""
    """The action, or the dice."""
    args: Annotated[dict[str, StrictInt | StrictStr], Field(max_length=16)] = {}  # noqa: RUF012


class Move(Model):
    number: Number
    """The move's number. Each phone numbers its moves from 1."""
    fight: Id
    round: Number
    is_early: bool = False
    """Whether the move was made before its round had begun, so that it may wait for that."""
    answers: tuple[tuple[Number, Number], ...] = Field((), max_length=MAX_FIGHTERS)
    """Which offers it answers: each fighter, with how often they had answered in that round."""
    steps: tuple[Step, ...] = Field((), max_length=2 * MAX_FIGHTERS)
    is_secret: bool = False
    """Whether the steps are padded on their way, so that their length does not give a pick away."""
    own_dice: bool = False
    """Whether the player rolls real dice. If not, the host rolls as soon as a roll is due."""
    finishes: bool = False
    """The host may make the small choices that are left in this turn."""
    narration: str = Field("", max_length=MAX_NARRATION)
    teller: Number | None = None
    claim: Number | None = None
    """The free seat that the phone asks for."""
    sheet: dict[str, object] | None = None
    """The player's own character, sent in place of a claim."""
    character: Id | None = None
    """The id of the player's own character on their phone."""


class Parcel(Model):
    """All of a phone's moves that it has no answer to, so that any one parcel is enough."""

    seen: Number = 0
    """The serial of the phone's latest view."""
    moves: tuple[Move, ...] = Field((), max_length=MOST_MOVES)
