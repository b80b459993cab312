"""Taking each bout's result from its fight to the bracket, and from there to the roster."""

from collections.abc import Container, Iterable
from typing import Any

from fightcard.fight.brackets import Pair, Verdict
from fightcard.formats.records import DocumentRecord, FightSummary
from fightcard.formats.records.merging import Merge
from fightcard_web.saved.models.tournament import Tournament
from fightcard_web.saved.outcomes import award
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.tournaments.merging import TournamentMerge


def verdict_of(fight: FightSummary, pair: Pair) -> Verdict | None:
    """What a bout's fight says. Reinforcements count for nothing."""
    winners = [entrant for seat, entrant in enumerate(pair) if seat in fight.winners]
    return (winners[0] if len(winners) == 1 else "draw") if fight.finished else None


def up_to_date(repository: Repository, tournament: Tournament) -> Tournament:
    """The tournament with each result as its fight has it now.

    A result stands if it was awarded, if its fight is deleted, or if later bouts rest on it.
    """
    for meeting in tournament.meetings:
        if meeting.fight and not meeting.is_overruled:
            fight = repository.fight_summary(meeting.fight)
            verdict = verdict_of(fight, meeting.pair) if fight else meeting.verdict
            now = meeting.with_verdict(verdict)
            if now != meeting and not tournament.voided_by(meeting.pair, now):
                tournament = tournament.with_meeting(meeting.pair, now)
    return tournament


def required(repository: Repository, id: str) -> Tournament:
    return up_to_date(repository, repository.documents.required(Tournament, id).document)


def save(repository: Repository, id: str, tournament: Tournament) -> Tournament:
    """Save it together with the wins and losses that have changed, and give it as it was saved.

    The others are left alone, since an entrant may have brought a later one from another device.
    """
    old = repository.documents.required(Tournament, id)
    unchanged = {(it.ledger_key(id), it.verdict) for it in old.document.meetings if it.is_over}
    return _save(repository, id, tournament, [old], unchanged)


def count_once(repository: Repository, id: str, *copies: DocumentRecord[Tournament]) -> None:
    """Make the roster agree with the bracket. A result that only the copies have is withdrawn."""
    stored = repository.documents.required(Tournament, id)
    _save(repository, id, stored.document, [*copies, stored])


def after_merge(repository: Repository, merge: Merge[Any], kept_as: str = "") -> None:
    """The entrants' ledgers may hold both sides' results, and the brackets have the last word.

    `kept_as` is the id of the copy, if it was kept as a tournament of its own.
    """
    if isinstance(merge, TournamentMerge):
        count_once(repository, merge.stored.id, merge.stored, merge.copy)
        if kept_as:
            count_once(repository, kept_as)


def _save(
    repository: Repository,
    id: str,
    tournament: Tournament,
    earlier: Iterable[DocumentRecord[Tournament]],
    unchanged: Container[tuple[str, Verdict | None]] = (),
) -> Tournament:
    new = up_to_date(repository, tournament)
    # A bout that has left the bracket counts for nobody. One that is under way may have ended
    # on another device.
    before = [(it.ledger_key(copy.id), it) for copy in earlier for it in copy.document.meetings]
    meetings = {key: it.with_verdict(None) for key, it in before}
    had_results = {key for key, it in before if it.is_over}
    for it in new.meetings:
        meetings.pop(key := it.ledger_key(id), None)
        if it.is_over or key in had_results:
            meetings[key] = it
    with repository.together():
        if new != repository.documents.required(Tournament, id).document:
            repository.documents.save(new, id)
        for key, meeting in meetings.items():
            for entrant in meeting.pair:
                character_id = new.entrants[entrant].character or ""
                character, result = repository.character(character_id), meeting.result_for(entrant)
                is_known = character and key in character.ledger.entries
                if not (is_known and (key, meeting.verdict) in unchanged):
                    award(repository, character_id, key, result, new.name, meeting.bout_id(id))
    return new


def follow(repository: Repository, id: str, fight: FightSummary) -> None:
    """Take the news that a bout's fight has ended, or no longer has.

    Where the fight went two ways, the bout goes by the copy that ended last.
    """
    tournament = repository.documents.required(Tournament, id).document
    copy = {"fight": fight.id, "header_id": None if fight.id == fight.fight_id else fight.fight_id}
    meetings = tuple(
        it.model_copy(update=copy) if fight.finished and it.fight_id == fight.fight_id else it
        for it in tournament.meetings
    )
    save(repository, id, tournament.model_copy(update={"meetings": meetings}))
