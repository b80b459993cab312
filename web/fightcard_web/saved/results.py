"""Characters' wins and losses: from the stored fights' summaries, and what deleted ones left."""

from collections import Counter
from dataclasses import dataclass

from fightcard_web.saved.repository import Repository


@dataclass(frozen=True, slots=True)
class Results:
    """By roster id."""

    won: Counter[str]
    lost: Counter[str]


def results(repository: Repository) -> Results:
    """A fight that went two ways counts once, as it last ended."""
    fights, tallies = repository.fights(), {"won": Counter[str](), "lost": Counter[str]()}
    ended = {it.fight_id: it for it in reversed(fights) if it.finished}
    for fight in ended.values():
        for id, result in repository.whole_summary(fight).results.items():
            tallies[result][id] += 1
    stored = {it.fight_id for it in fights}
    for character in repository.characters():
        for fight_id in character.results.keys() - stored:
            tallies[character.results[fight_id]][character.id] += 1
    return Results(**tallies)
