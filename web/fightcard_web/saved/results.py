"""Characters' wins and losses, counted from the summaries of the stored fights."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from fightcard.errors import Refusal
from fightcard.formats.fight_records import FightRecord
from fightcard.formats.fight_summaries import FightSummary
from fightcard_web.saved.keys import FIGHTS, record_data
from fightcard_web.saved.repository import Repository


@dataclass(frozen=True, slots=True)
class Results:
    """By roster id."""

    won: Counter[str]
    lost: Counter[str]


def results(repository: Repository) -> Results:
    """A fight that went two ways counts once, as it last ended."""
    ended = {it.fight_id: it for it in reversed(repository.fights()) if it.finished}
    whole = [it if it.is_whole else _completed(repository, it) for it in ended.values()]
    return Results(
        Counter(id for it in whole for id in it.won), Counter(id for it in whole for id in it.lost)
    )


def _completed(repository: Repository, summary: FightSummary) -> FightSummary:
    """An old summary names no winners. Its fight is replayed once, and saved with them."""
    key = FIGHTS + summary.id
    text = repository.shelf.get(key) or ""
    if '"characters":' in text:
        with suppress(Refusal):
            record = FightRecord.read(record_data(key, text))
            repository.shelf.offer(key, record.text())
            return record.summary()
    return summary
