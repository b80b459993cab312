"""An open challenge: one fighter, the rules to fight under, and an empty corner."""

from dataclasses import dataclass, replace
from enum import StrEnum

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.facts import isolated
from fightcard.core.models import Rulings, Sheet, checked
from fightcard.errors import Refusal
from fightcard.fight.events import Ended
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header, new_id
from fightcard.fight.namesakes import numbered_after
from fightcard.links.encoding.envelope import (
    WITH_EDITION,
    WITH_IDENTITY,
    lowest_version,
    too_new,
    unwrap_versioned,
    wrap,
)
from fightcard.links.encoding.packing import Reader, Writer
from fightcard.links.kinds import Kind

CHALLENGER, RECEIVER = 0, 1
"""The seats of whoever issues a challenge and of whoever answers it."""
_ID_BYTES, _MARK_BYTES = 8, 4
_NOBODY = "00" * _ID_BYTES
_MARK_LETTERS = 2 * _MARK_BYTES


class Answer(StrEnum):
    """How a fight stands to the challenge that it answers."""

    FAIR = "fair"
    ALTERED = "altered"
    """The challenger's sheet or the rules are not those of the challenge."""
    OVERREACHES = "overreaches"
    """The answer makes a move for the challenger."""


@dataclass(frozen=True, slots=True)
class Challenge:
    system: str
    revision: int
    mark: str
    """The id of every fight that answers it starts with this."""
    edition: Edition
    rulings: Rulings
    sheet: Sheet
    character: str = ""
    """The id of the character that the sheet is a copy of, which each answer passes back."""

    @classmethod
    def new(cls, system_id: str, sheet: object, rulings: object, edition: object) -> "Challenge":
        system = registry.system(system_id)
        rules, fighter = checked(system.edition, edition), checked(system.sheet, sheet)
        if misfits := rules.misfits(fighter):
            raise Refusal(f"{isolated(fighter.name)} cannot fight under these rules. {misfits[0]}")
        switches = checked(system.rulings, rulings)
        return cls(system_id, system.revision, mark_of(new_id()), rules, switches, fighter)

    def answered_by(self, sheet: Sheet) -> Header:
        """A fresh fight. Each answer is its own, so several people can take up one challenge."""
        fighters = [self.sheet, *numbered_after([self.sheet.name], [sheet])]
        header = Header.new(self.system, fighters, self.rulings, self.edition)
        fight_id = self.mark + header.id[_MARK_LETTERS:]
        return header.model_copy(update={"id": fight_id, "revision": self.revision})

    def judge(self, fight: Fight) -> Answer:
        header = fight.header
        try:
            expected = self.answered_by(header.fighters[RECEIVER])
        except Refusal:
            return Answer.ALTERED
        if expected.model_copy(update={"id": header.id}) != header:
            return Answer.ALTERED
        moves_for_us = any(
            not isinstance(it, Ended) and it.seat == CHALLENGER for it in fight.events
        )
        return Answer.OVERREACHES if moves_for_us else Answer.FAIR


def mark_of(fight_id: str) -> str:
    return fight_id[:_MARK_LETTERS]


def encode_challenge(challenge: Challenge) -> str:
    inner, outer = Writer(), Writer()
    inner.system(challenge.system)
    inner.number(challenge.revision)
    inner.hex(challenge.mark)
    edition, sheet = challenge.edition.written(), challenge.sheet.model_dump(mode="json")
    for fields in (edition, challenge.rulings.model_dump(mode="json"), sheet):
        inner.value(fields)
    lowest = max(WITH_EDITION, lowest_version(edition, sheet))
    version = WITH_IDENTITY if challenge.character else lowest
    if version >= WITH_IDENTITY:
        inner.hex(challenge.character or _NOBODY)
    outer.deflate(inner)
    return wrap(Kind.CHALLENGE, bytes(outer.data), version)


def decode_challenge(text: str) -> Challenge:
    version, body = unwrap_versioned(Kind.CHALLENGE, text)
    inner = Reader(body).inflate()
    system_id, revision, mark = inner.system(), inner.number(), inner.hex(_MARK_BYTES)
    edition, rulings, sheet = inner.value(), inner.value(), inner.value()
    character = inner.hex(_ID_BYTES).replace(_NOBODY, "") if version >= WITH_IDENTITY else ""
    inner.end()
    if not 1 <= revision <= registry.system(system_id).revision:
        raise too_new()
    fresh = Challenge.new(system_id, sheet, rulings, edition)
    return replace(fresh, revision=revision, mark=mark, character=character)
