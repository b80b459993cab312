"""What a list of fights says of a move that has yet to leave this device."""

from fightcard.table.by_post import Next, PostTable
from fightcard.table.table import Table
from fightcard.text.transcript import status


def whose_move(table: Table) -> str:
    """The fight's status for a list. It names nobody who cannot move until ours is sent."""
    fight = table.fight
    told = status(fight.now, fight.rules.names, table.movers)
    if not (isinstance(table, PostTable) and table.played_here and table.outbox.unsent):
        return told
    if table.outbox.offered:
        return f"{told}, if your link was sent"
    if table.next is not Next.SEND:
        return f"{told}. Your last move is not sent yet" if table.owes_a_round else told
    if fight.ending:
        return f"{told}, not sent yet"
    return "Your move is not sent yet" if table.has_unsent_move else "The fight is not sent yet"
