"""A tournament's bouts as fights: making one, and taking its result to the bracket and roster."""

from fightcard.fight.brackets import Pair, Verdict
from fightcard.formats.records import FightSummary
from fightcard.formats.records.base import id_from
from fightcard_web.saved.models.tournament import Meeting, Tournament
from fightcard_web.saved.outcomes import award
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.series import Hiding
from fightcard_web.seam.manifest import builder_of
from fightcard_web.setup.line_up import Fighter, LineUp
from fightcard_web.shell.form import Form


def line_up_of(tournament: Tournament, pair: Pair, bot: str, hiding: Hiding) -> LineUp:
    """A bout's line-up, with the parts that set-up would give two fighters."""
    rules, sheets = tournament.rules, tournament.sheets
    builder, both = builder_of(tournament.system, rules), {f"f{it}": sheets[it] for it in pair}
    fighters = []
    for key, entrant in zip(both, pair, strict=True):
        id = tournament.entrants[entrant].character or ""
        showing = hiding.of_characters.get(id, hiding.of_foes)
        fighters.append(Fighter(builder.in_role(Form(), key, both), id, bot, showing))
    return LineUp.new(tournament.system, fighters, tournament.rulings, rules)


def running(repository: Repository, meeting: Meeting | None) -> str | None:
    """The id of its fight, while that goes on and counts."""
    if meeting and meeting.fight and meeting.verdict is None:
        return meeting.fight if repository.fight_summary(meeting.fight) else None
    return None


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
    """Save it together with its entrants' wins and losses, and give it as it was saved."""
    old, new = (
        repository.documents.required(Tournament, id).document,
        up_to_date(repository, tournament),
    )
    # A bout that is no longer in the bracket counts for nobody.
    withdrawn = [it.with_verdict(None) for it in old.meetings]
    with repository.together():
        if new != old:
            repository.documents.save(new, id)
        for key, meeting in {_ledger_key(id, it): it for it in (*withdrawn, *new.meetings)}.items():
            for entrant in meeting.pair:
                character_id = new.entrants[entrant].character or ""
                award(repository, character_id, key, meeting.result_for(entrant), new.name)
    return new


def _ledger_key(tournament_id: str, meeting: Meeting) -> str:
    return meeting.fight_id or id_from(f"{tournament_id} {meeting.pair}")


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
