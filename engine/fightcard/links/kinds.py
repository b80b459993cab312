"""The kinds of link. The app gives each a landing, in `fightcard_web.receive.kinds`."""

from enum import StrEnum
from typing import Self


class Kind(StrEnum):
    """A kind of link. Its letter is in its codes and is the route that opens them: `#/f/FC1f…`."""

    called: str
    """How a message names it."""

    def __new__(cls, letter: str, called: str = "") -> Self:
        kind = str.__new__(cls, letter)
        kind._value_, kind.called = letter, called
        return kind

    FIGHT = "f", "a fight’s link"
    CHARACTER = "c", "a character’s link"
    EDITION = "e", "an edition’s link"
    RECOVERY = "r", "a recovery code"
    CHALLENGE = "v", "an open challenge"
    VIEW = "w", "a link for watching a fight"
    STUDY = "s", "a study’s link"
    HOSTED_VIEW = "h", "a link from a game night’s GM"
    MOVE = "m", "a move for a game night’s GM"
    PAIRING = "p", "a code for pairing phones"
    ENCOUNTER = "n", "an encounter’s link"
    CAMPAIGN = "g", "a campaign’s link"


def route_to(code: str) -> str:
    return f"#/{code[3]}/{code}"
