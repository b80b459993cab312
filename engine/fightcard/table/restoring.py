"""Taking in a copy of a stored fight from a file, which may be this player's or an opponent's."""

from contextlib import suppress

from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.table import merging
from fightcard.table.briefing import Briefing
from fightcard.table.by_post import PostTable
from fightcard.table.merging import Relation
from fightcard.table.private import Private


def take_copy(table: PostTable, copy: PostTable, *, has_private: bool) -> Relation:
    """Add what the copy has to the table, unless they differ. Only a backup has a private part.

    An opponent's copy that decides for a fighter who is played here counts as differing.
    """
    fight, private = copy.fight, copy.private
    relation = merging.compare(table.fight, fight)
    own = private if has_private and _is_same_player(table.private, private) else None
    if relation is Relation.DIFFERS or (not own and merging.overreach(table, fight)):
        return Relation.DIFFERS
    has_news = relation in (Relation.CONTINUES, Relation.CROSSED)
    if own and (table.is_watching or (has_news and not table.by_post)):
        if has_news:
            table.private.picks.release()
        table.play_as(own.seating.plays)
        table.private.seating.bots = own.seating.bots | table.private.seating.bots
    known = range(len((fight if table.played_here else table.fight).names))
    if has_news:
        merging.advance(table, fight)
    if not has_private:
        Briefing.of(copy).add_to(table, known)
    if own:
        if has_news and own.outbox.unsent:
            table.outbox.unsent = True
            table.outbox.turn_start = min(table.outbox.turn_start, own.outbox.turn_start)
        _adopt(table, fight, own)
    return relation


def _is_same_player(stored: Private, copy: Private) -> bool:
    ours = stored.seating.plays
    return not ours or not set(ours).isdisjoint(copy.seating.plays or ())


def _adopt(table: PostTable, fight: Fight, theirs: Private) -> None:
    """Take over what only the copy knows and is still of use."""
    if table.fight.events == fight.events and not table.locked_in and theirs.picks.held:
        table.private.picks = theirs.picks.model_copy(deep=True)
    table.private.adopt(theirs, table.fight)
    with suppress(Refusal):
        table.recover(fight.header.id, list(theirs.seals.secrets.values()))
