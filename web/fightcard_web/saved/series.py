"""What the GM last hid in a series of fights. The players' window follows it to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from fightcard.errors import Refusal
from fightcard.formats.fight_records import FightRecord
from fightcard.table.private import Private, Showing
from fightcard_web.saved.keys import FIGHTS, record_data
from fightcard_web.saved.repository import Repository


@dataclass(frozen=True, slots=True)
class Hiding:
    of_foes: Showing = "numbers"
    """For those of whom the GM has said nothing yet."""
    of_characters: Mapping[str, Showing] = field(default_factory=dict)
    """By roster id."""


def hiding_in(repository: Repository, series: str) -> Hiding:
    private = _last_private(repository, series)
    hidden = {seat: how for seat, how in private.showing.items() if how != "numbers"}
    characters = {id: hidden[seat] for seat, id in private.characters.items() if seat in hidden}
    return Hiding("word", characters) if hidden else Hiding()


def _last_private(repository: Repository, series: str) -> Private:
    """Deleted fights count: one that is begun again must not give away what it hid."""
    binned = repository.bin.fights()
    fights = [*repository.fights(), *(it.summary for it in binned.values() if it.summary)]
    last = max(
        (it for it in fights if it.series == series), key=lambda it: it.updated, default=None
    )
    if last is None:
        return Private()
    try:
        if table := repository.table(last.id):
            return table.private
        text = repository.bin.text(binned[last.id].key)
        return FightRecord.read(record_data(FIGHTS + last.id, text)).table.private
    except Refusal:
        return Private()
