"""What a system supplies for a newcomer's first fight: who is in it, and what is taught."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from fightcard.core.protocol import RulesT, Seat, StateT
from fightcard.fight.moment import Moment

ROLL = "roll"
Tip = str | Callable[[RulesT, Moment[StateT], Seat], str]
"""A line that always holds, or one worked out for a fighter. An empty one waits for its time."""


@dataclass(frozen=True)
class Lesson(Generic[RulesT, StateT]):
    """The last fighter is the bot's, and the others are the newcomer's."""

    fighters: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """Ready-made characters by name, each with the changes that make the fight close.

    With none, the system's example fighters play as they are.
    """
    tips: Mapping[str, Sequence[Tip[RulesT, StateT]]] = field(default_factory=dict)
    """The tips for each step. Each time that it comes, the first untold one that applies is shown.

    A step is a question's topic, "damage" for such a roll, or `ROLL` for any other.
    """
