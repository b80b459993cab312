"""Taking in a copy of a stored fight from a file, which may be this player's or an opponent's."""

from contextlib import suppress

from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.table import merging
from fightcard.table.by_post import PostTable
from fightcard.table.merging import Relation
from fightcard.table.private import Private


def take_copy(table: PostTable, fight: Fight, private: Private | None) -> Relation:
    """Add what the copy has to the table, unless they differ. Only a backup has a private part.

    An opponent's copy that decides for a fighter who is played here counts as differing.
    """
    relation = merging.compare(table.fight, fight)
    own = private if private and _is_same_player(table.private, private) else None
    if relation is Relation.DIFFERS or (not own and merging.overreach(table, fight)):
        return Relation.DIFFERS
    has_news = relation in (Relation.CONTINUES, Relation.CROSSED)
    if own and (table.private.plays == () or (has_news and not table.by_post)):
        table.private.held = [] if has_news else table.private.held
        table.play_as(own.plays)
        table.private.bots = own.bots | table.private.bots
    if has_news:
        merging.advance(table, fight)
    if own:
        if has_news and own.unsent:
            table.private.unsent = True
            table.private.turn_start = min(table.private.turn_start, own.turn_start)
        _adopt(table, fight, own)
    return relation


def _is_same_player(stored: Private, copy: Private) -> bool:
    return not stored.plays or not set(stored.plays).isdisjoint(copy.plays or ())


def _adopt(table: PostTable, fight: Fight, theirs: Private) -> None:
    """Take over what only the copy knows and is still of use."""
    ours = table.private
    if table.fight.events == fight.events and theirs.held and not ours.held:
        ours.held, ours.held_at = list(theirs.held), dict(theirs.held_at)
        ours.held_together = list(theirs.held_together)
    ours.kept_dice = theirs.kept_dice | ours.kept_dice
    ours.seen_picks = theirs.seen_picks | ours.seen_picks
    ours.characters = theirs.characters | ours.characters
    ours.notes += [note for note in theirs.notes if note not in ours.notes]
    ours.showing = theirs.showing | ours.showing
    ours.post_format = ours.post_format or theirs.post_format
    ours.verified += [salt for salt in theirs.verified if salt not in ours.verified]
    closed = table.fight.now.seals.values()
    ours.shared_seals += [
        it for it in theirs.shared_seals if it in closed and it not in ours.shared_seals
    ]
    with suppress(Refusal):
        table.recover(fight.header.id, list(theirs.secrets.values()))
