"""Narration of any length, as events that each fit the limit."""

from collections.abc import Iterator

from fightcard.core.models import MAX_PROSE, checked
from fightcard.core.protocol import Seat
from fightcard.fight.events import Narrated


def in_parts(story: str, seat: Seat | None = None, round: int | None = None) -> Iterator[Narrated]:
    """Split a long story into parts, each ending where a paragraph, a line or a word does."""
    while story := story.strip():
        end = len(story)
        if end > MAX_PROSE:
            breaks = (story.rfind(gap, MAX_PROSE // 2, MAX_PROSE) for gap in ("\n\n", "\n", " "))
            end = next((place for place in breaks if place > 0), MAX_PROSE)
        if any(letter.isprintable() and not letter.isspace() for letter in story[:end]):
            yield checked(Narrated, {"seat": seat, "text": story[:end], "round": round})
        story = story[end:]
