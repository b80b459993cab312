"""Entering fights in the roster's ledgers, and counting wins and losses from them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container
from dataclasses import dataclass

from fightcard.core.editions.edition import Edition
from fightcard.core.protocol import Seat
from fightcard.fight.namesakes import is_copy
from fightcard.formats.records import CharacterRecord
from fightcard.table.by_post import PostTable
from fightcard.table.ledger import Career, Outcome, Result
from fightcard_web.saved.repository import Repository


def outcomes_of(repository: Repository, table: PostTable) -> dict[str, Outcome]:
    """Each character's outcome by roster id, in their own edition's names.

    One who fought as several copies is a kind of foe, and takes no wounds.
    """
    seats: dict[str, list[Seat]] = defaultdict(list)
    for seat, id in table.roster_ids.items():
        seats[id].append(seat)
    outcomes = {}
    for id, theirs in seats.items():
        each = [Outcome.of(table.fight, seat) for seat in theirs]
        best = max(each, key=lambda it: it.result == "won")
        outcome = Outcome(result=best.result) if each[1:] or not table.leaves_wounds else best
        outcomes[id] = in_own_names(repository, id, outcome, table.fight.header.edition)
    return outcomes


def enter(repository: Repository, table: PostTable, why: str, wounded: Container[str] = ()) -> None:
    """Enter a fight as it stands for all of the roster in it. `wounded` take its wounds at once."""
    with repository.together():
        for id, outcome in outcomes_of(repository, table).items():
            bring_home(repository, id, table.fight.header.id, outcome, why, write=id in wounded)


def in_own_names(repository: Repository, id: str, outcome: Outcome, rules: Edition) -> Outcome:
    """A stat may have had another name in the fight than it has on the character's sheet now."""
    character = repository.character(id)
    cost = character.in_present_names(outcome.cost, rules) if character else outcome.cost
    return outcome.model_copy(update={"cost": cost})


def bring_home(
    repository: Repository,
    character_id: str,
    fight_id: str,
    outcome: Outcome,
    why: str = "A fight",
    *,
    write: bool = True,
) -> bool:
    """Enter one fighter's outcome, once however often it arrives. Whether that changed anything.

    `fight_id` is the id in the fight's header, and `why` is for the character's history.
    """
    return change(
        repository, character_id, lambda it: it.entered(fight_id, outcome, write=write), why
    )


def award(
    repository: Repository,
    character_id: str,
    fight_id: str,
    result: Result,
    why: str,
    bout: str | None = None,
) -> None:
    change(repository, character_id, lambda it: it.awarded(fight_id, result, bout), why)


def change(
    repository: Repository, character_id: str, how: Callable[[Career], Career], why: str
) -> bool:
    """Whether it changed the character, who may have been deleted."""
    character = repository.character(character_id)
    if character is None or (career := how(character.career)) == character.career:
        return False
    repository.save_career(character_id, career, why)
    return True


@dataclass(frozen=True, slots=True)
class Results:
    """The wins and losses of each character, by roster id."""

    won: Counter[str]
    lost: Counter[str]


def results(repository: Repository) -> Results:
    """A fight that ended under an older version is in no ledger, and is counted as it is stored."""
    known = _stored_results(repository)
    for character in repository.characters():
        entries = character.ledger.entries.items()
        known |= {(character.id, id): entry.result for id, entry in entries if entry.result}
    won = Counter(id for (id, _), result in known.items() if result == "won")
    return Results(won, Counter(id for (id, _), result in known.items() if result == "lost"))


def to_send(repository: Repository, *characters: CharacterRecord) -> list[CharacterRecord]:
    """Copies for somebody else, with the results that only this device's older fights have."""
    careers = {it.id: it.career for it in characters}
    for (id, fight_id), result in _stored_results(repository).items():
        if id in careers:
            careers[id] = careers[id].remembering(fight_id, result)
    return [it.with_career(careers[it.id]).without_history() for it in characters]


def _stored_results(repository: Repository) -> dict[tuple[str, str], Result]:
    """By the ids of the character and of the fight's header. The copy that ended last counts."""
    ended = (repository.whole_summary(it) for it in reversed(repository.fights()) if it.finished)
    return {(id, it.fight_id): result for it in ended for id, result in it.results.items()}


def own_character(table: PostTable) -> list[str]:
    """The roster id of the one fighter that is played here in a fight by post, if it has one."""
    seats = table.played_here or ()
    return [id for seat, id in table.roster_ids.items() if seats == (seat,)]


def named_characters(repository: Repository, table: PostTable) -> dict[Seat, CharacterRecord]:
    """The roster's characters that another device says are in a fight, by seat.

    A copy that has been given a name which the character never had has become somebody else.
    """
    found = {}
    for seat, id in table.identities.items():
        if (it := repository.character(id)) and it.system == table.fight.header.system:
            names = [it.name, *(str(entry.before.get("name", it.name)) for entry in it.history)]
            if any(is_copy(table.fight.names[seat], name) for name in names):
                found[seat] = it
    return found


def only_namesake(repository: Repository, system: str, name: str) -> CharacterRecord | None:
    """The one character of this name, who may be a fighter that has another id or none."""
    wanted = system, name.casefold()
    alike = [it for it in repository.characters() if (it.system, it.name.casefold()) == wanted]
    return alike[0] if len(alike) == 1 else None
