"""The log's events. They are inputs only: what followed from them is worked out again."""

from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt, StrictStr

from fightcard.core.choices import Choice
from fightcard.core.manifest import MAX_FIGHTERS
from fightcard.core.models import Model, Prose, checked

NONCE_BYTES = 8
SALT_BYTES = 16

SeatNumber = Annotated[StrictInt, Field(ge=0, lt=MAX_FIGHTERS)]
Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Salt = Annotated[str, Field(pattern=rf"^[0-9a-f]{{{2 * SALT_BYTES}}}$")]
Nonce = Annotated[str, Field(pattern=rf"^[0-9a-f]{{{2 * NONCE_BYTES}}}$")]
Source = Literal["app", "entered", "sealed"]


class Chosen(Model):
    """A fighter's `Choice`, as it is stored."""

    seat: SeatNumber
    action: str = Field(max_length=40)
    args: dict[str, StrictInt | StrictStr] = Field(default_factory=dict, max_length=16)

    @classmethod
    def of(cls, seat: int, choice: Choice, **rest: object) -> Self:
        data = {"seat": seat, "action": choice.action, "args": dict(choice.args)}
        return checked(cls, data | rest)

    @property
    def choice(self) -> Choice:
        return Choice.of(self.action, **self.args)


class Picked(Chosen):
    kind: Literal["pick"] = "pick"
    changed: bool = False
    """Whether this replaces an undone pick whose dice or opposing pick had been seen."""
    nonce: Nonce | None = None
    """This side's share of the round's randomness, in a pick that answers a seal."""


class Rolled(Model):
    kind: Literal["roll"] = "roll"
    seat: SeatNumber
    faces: tuple[StrictInt, ...]
    source: Source = "app"
    total: Annotated[StrictInt, Field(ge=0)] | None = None
    """The sum or the successes of real dice, without any flat bonus, given in place of faces."""
    changed: bool = False
    """Whether this replaces an undone roll that showed other faces."""


class Sealed(Model):
    kind: Literal["seal"] = "seal"
    seat: SeatNumber
    digest: Digest


class Revealed(Chosen):
    kind: Literal["reveal"] = "reveal"
    salt: Salt


class Narrated(Model):
    kind: Literal["narrate"] = "narrate"
    seat: SeatNumber | None = None
    """Who tells it; nobody for a note from the table."""
    text: Prose
    round: Annotated[StrictInt, Field(ge=1)] | None = None
    """The earlier round that it tells of, if play went on before it was written."""


class Intervened(Chosen):
    kind: Literal["intervene"] = "intervene"


class Joined(Model):
    """Reinforcements take the next seats."""

    kind: Literal["join"] = "join"
    sheets: tuple[dict[str, object], ...] = Field(min_length=1, max_length=MAX_FIGHTERS)
    """The newcomers' sheets as plain data, since only the referee knows their system."""

    @property
    def seat(self) -> None:
        return None

    def __hash__(self) -> int:
        return hash(self.model_dump_json())


class Ended(Model):
    """The GM stops the fight where it stands."""

    kind: Literal["end"] = "end"
    winners: tuple[SeatNumber, ...] = Field((), max_length=MAX_FIGHTERS)


Event = Annotated[
    Picked | Rolled | Sealed | Revealed | Narrated | Intervened | Joined | Ended,
    Field(discriminator="kind"),
]
