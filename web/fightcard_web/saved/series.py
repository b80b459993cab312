"""A series of fights: the campaign or tournament that it is, and what the GM last hid in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from fightcard.errors import Refusal
from fightcard.formats.records import DocumentRecord, FightRecord
from fightcard.table.showing import Showing
from fightcard.table.table import Table
from fightcard_web.saved.keys import FIGHTS, record_data
from fightcard_web.saved.models.campaign import Campaign
from fightcard_web.saved.models.tournament import Tournament
from fightcard_web.saved.repository import Repository


def campaign_of(repository: Repository, fight_id: str) -> DocumentRecord[Campaign] | None:
    return repository.documents.get(Campaign, repository.series_of(fight_id))


def tournament_of(repository: Repository, fight_id: str) -> DocumentRecord[Tournament] | None:
    return repository.documents.get(Tournament, repository.series_of(fight_id))


def leaves_wounds(repository: Repository, fight_id: str) -> bool:
    """Whether a fight leaves wounds. No fight of a tournament does."""
    return tournament_of(repository, fight_id) is None


@dataclass(frozen=True, slots=True)
class Hiding:
    of_foes: Showing = "numbers"
    """What players see of the foes of whom the GM has said nothing yet."""
    of_characters: Mapping[str, Showing] = field(default_factory=dict)
    """What players see of each hidden character, by roster id."""


def hiding_in(repository: Repository, series: str) -> Hiding:
    table = _last_table(repository, series)
    if table is None or not table.hides_anything:
        return Hiding()
    shown = {id: table.showing(seat) for seat, id in table.roster_ids.items()}
    return Hiding("word", {id: how for id, how in shown.items() if how != "numbers"})


def _last_table(repository: Repository, series: str) -> Table | None:
    """Deleted fights count: one that is begun again must not give away what it hid."""
    binned = repository.bin.fights()
    fights = [*repository.fights(), *(it.summary for it in binned.values() if it.summary)]
    last = max(
        (it for it in fights if it.series == series), key=lambda it: it.updated, default=None
    )
    if last is None:
        return None
    try:
        if table := repository.table(last.id):
            return table
        text = repository.bin.text(binned[last.id].key)
        return FightRecord.read(record_data(FIGHTS + last.id, text)).table
    except Refusal:
        return None
