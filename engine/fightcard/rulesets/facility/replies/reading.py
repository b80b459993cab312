"""What was read from a post, and what it leaves to ask."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from fightcard.core.typed.pieces import Overlay
from fightcard.fight.events import Event

Kind = Literal["tag", "decision", "stat", "second", "target", "call", "die"]
STORY = "story"
"""The key of an answer that takes the place of the whole narration."""


@dataclass(frozen=True, slots=True)
class Part:
    """One thing that a post has to say. Whoever pasted it may answer for it, under its key."""

    kind: Kind
    key: str
    label: str
    options: Mapping[str, str]
    """Each allowed value, with its label."""
    value: str | None
    doubt: str
    """Why the post alone does not settle it."""
    is_asked: bool
    """Whether the part is in doubt, or goes with a part that is."""


@dataclass(slots=True)
class Reading:
    answers: Mapping[str, str]
    """A person's answers, which take the place of what was read, by the keys of the parts."""
    story: str
    warnings: list[str]
    """Reasons to think that the post should not be played."""
    notes: list[str]
    overlay: Overlay = field(default_factory=lambda: Overlay("", ()))
    parts: list[Part] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    told: list[str] = field(default_factory=list)
    """The events in words, without what follows from them."""

    @property
    def doubts(self) -> list[str]:
        """What is still in doubt. While anything is, the events are not the whole post."""
        return [part.doubt for part in self.parts if part.value is None]

    def settle(
        self, kind: Kind, label: str, options: Mapping[str, str], read: str | None, doubt: str = ""
    ) -> str | None:
        """Add a part, and give its value: the answer for it, or else what was read."""
        key = f"{kind}{sum(part.kind == kind for part in self.parts)}"
        value = next((it for it in (self.answers.get(key), read) if it in options), None)
        is_asked = read not in options or (kind == "second" and self.parts[-1].is_asked)
        doubt = doubt if is_asked else ""
        self.parts.append(Part(kind, key, label, options, value, doubt, is_asked))
        return value
