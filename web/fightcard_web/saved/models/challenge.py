"""An open challenge that this device has issued, kept so that an answer to it is recognised."""

from datetime import datetime
from typing import ClassVar

from pydantic import Field

from fightcard.core.models import checked
from fightcard.formats.records import Document, DocumentRecord, RecordId
from fightcard.links.challenge import Challenge, decode_challenge, encode_challenge


class SentChallenge(Document):
    """An open challenge that this device has issued. Its name is the challenger's."""

    kind: ClassVar = "challenge"

    code: str = Field(max_length=100_000)
    character: RecordId | None = None

    @classmethod
    def of(cls, challenge: Challenge, character_id: str) -> "SentChallenge":
        fields = {"name": challenge.sheet.name, "system": challenge.system}
        code = encode_challenge(challenge)
        return checked(cls, fields | {"code": code, "character": character_id or None})


def challenge_id(mark: str) -> str:
    """The id of the record for the challenge that has this mark."""
    return mark.ljust(16, "0")


def from_three_lines(text: str) -> DocumentRecord[SentChallenge]:
    """Read the older form of a stored challenge: a line each for its time, character and code."""
    time, character_id, code = text.split("\n")
    challenge = decode_challenge(code)
    return DocumentRecord(
        id=challenge_id(challenge.mark),
        updated=datetime.fromisoformat(time),
        system=challenge.system,
        document=SentChallenge.of(challenge, character_id),
    )
