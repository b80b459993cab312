"""Whether a fight that arrives in a link may change the one that is stored, and what it changed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from fightcard.core.protocol import Seat
from fightcard.errors import Refusal
from fightcard.fight.events import Revealed
from fightcard.fight.fight import Fight
from fightcard.table import joining, merging
from fightcard.table.briefing import Briefing
from fightcard.table.by_post import PostTable
from fightcard.table.merging import Relation


class Verdict(StrEnum):
    NEW = "new"
    """No copy of the fight is stored."""
    SAME = "same"
    OLDER = "older"
    ADVANCES = "advances"
    OVERREACHES = "overreaches"
    """The link fits the stored fight, but decides for a fighter who is played here."""
    FORKS = "forks"

    @property
    def needs_consent(self) -> bool:
        return self in (Verdict.OVERREACHES, Verdict.FORKS)


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    copy: int | None = None
    """The place, among the stored copies, of the one that is closest to the link."""
    seats: tuple[Seat, ...] = ()
    """The fighters played here for whom the link decides."""


@dataclass(frozen=True, slots=True)
class Receipt:
    """What taking in a link did."""

    start: int
    """How many events are as they were."""
    has_moves: bool
    """Whether it brought moves, and not only narration."""
    now_plays: tuple[Seat, ...] = ()
    """The fighters that this device turned out to play, if nobody had said."""


_VERDICTS = {
    Relation.SAME: Verdict.SAME,
    Relation.PRECEDES: Verdict.OLDER,
    Relation.DIFFERS: Verdict.FORKS,
}


def judge(copies: Sequence[PostTable], incoming: Fight) -> Judgement:
    """Changes nothing. There are several copies once a fight has gone two ways."""
    if not copies:
        return Judgement(Verdict.NEW)
    relations = [merging.compare(table.fight, incoming) for table in copies]
    relation = min(relations, key=list(Relation).index)
    place = relations.index(relation)
    if verdict := _VERDICTS.get(relation):
        return Judgement(verdict, place)
    seats = tuple(merging.overreach(copies[place], incoming))
    return Judgement(Verdict.OVERREACHES if seats else Verdict.ADVANCES, place, seats)


def take_in(table: PostTable, incoming: Fight, briefing: Briefing) -> Receipt:
    """Advance the table by a link that advances it, or whose overreach the player has accepted."""
    before = table.fight
    moved, has_moves = merging.fighters_moved(before, incoming), joining.lacking(before, incoming)
    known = range(len(before.names))
    merging.advance(table, incoming)
    briefing.add_to(table, range(len(table.fight.names)) if table.played_here else known)
    unmoved = tuple(seat for seat in known if seat not in moved)
    # A reply shows that the fight is played by post, even if nobody said so before sending it.
    # A GM's copy that comes back from another GM shows nothing of the kind.
    is_open_to_it = not (table.by_post or table.hides_anything or table.night)
    now_plays = unmoved if moved and is_open_to_it else ()
    if now_plays:
        table.play_as(now_plays)
    return Receipt(merging.agreed(before, table.fight), bool(has_moves), now_plays)


def their_version(stored: PostTable, incoming: Fight, briefing: Briefing) -> PostTable:
    """A table for a link that forks. Its players and the GM's secrets are those of the stored one.

    It holds no seal's secret, so that no seal can be opened for two different answers.
    """
    table = merging.arrived(incoming)
    both = enumerate(zip(stored.fight.line_up.fighters, incoming.line_up.fighters, strict=False))
    seats = [seat for seat, (ours, theirs) in both if ours == theirs]
    for seat in seats if stored.hides_anything else ():
        table.show([seat], stored.showing(seat))
    table.learn_identities({seat: id for seat, id in stored.identities.items() if seat in seats})
    table.private.seating.is_harmless = not stored.leaves_wounds
    briefing.add_to(table, range(len(incoming.names)) if stored.played_here else seats)
    if stored.fight.header != incoming.header:
        return table
    played = stored.played_here
    if not stored.is_undecided:
        table.play_as(played and [seat for seat in played if seat < len(incoming.names)])
    table.outbox.post_format = stored.outbox.post_format
    table.gm_notes.extend(stored.gm_notes)
    for seat in seats:
        table.set_roster_id(seat, stored.roster_ids.get(seat, ""))
        table.hand_to_bot([seat], stored.bots.get(seat, ""))
    return table


def replacement(stored: PostTable, incoming: Fight, briefing: Briefing) -> PostTable:
    """A table for the incoming fight, to replace the stored one. It can open that one's seals."""
    table = their_version(stored, incoming, briefing)
    opened = [event for event in stored.fight.events if isinstance(event, Revealed)]
    ours = [secret for secret in opened if stored.plays(secret.seat)] + stored.secrets
    with suppress(Refusal):  # None of them is waiting there.
        table.recover(stored.fight.header.id, ours)
    return table
