"""Taking each bout's result from its fight to the bracket, and from there to the roster."""

from collections.abc import Iterable

from fightcard.fight.brackets import Pair, Verdict
from fightcard.formats.records import DocumentRecord, FightSummary
from fightcard_web.saved.models.tournament import Tournament
from fightcard_web.saved.outcomes import award
from fightcard_web.saved.repository import Repository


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


def save(
    repository: Repository,
    id: str,
    tournament: Tournament,
    copies: Iterable[DocumentRecord[Tournament]] = (),
) -> Tournament:
    """Save it together with its entrants' wins and losses, and give it as it was saved."""
    old, new = repository.documents.required(Tournament, id), up_to_date(repository, tournament)
    # A result that is no longer in the bracket counts for nobody. A bout that is still under way
    # here is left alone, since an entrant may have brought its result from another device.
    meetings = {
        it.ledger_key(copy.id): it.with_verdict(None)
        for copy in (*copies, old)
        for it in copy.document.meetings
        if it.is_over
    }
    meetings |= {it.ledger_key(id): it for it in new.meetings if it.is_over}
    with repository.together():
        if new != old.document:
            repository.documents.save(new, id)
        for key, meeting in meetings.items():
            for entrant in meeting.pair:
                character_id = new.entrants[entrant].character or ""
                result = meeting.result_for(entrant)
                award(repository, character_id, key, result, new.name, meeting.bout_id(id))
    return new


def count_once(repository: Repository, id: str, *copies: DocumentRecord[Tournament]) -> None:
    """Withdraw from the roster each result of these copies that the stored bracket lacks."""
    save(repository, id, required(repository, id), copies)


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
