"""The organiser's word: deciding a bout without its fight, correcting a result, taking it back."""

from dataclasses import dataclass

from fightcard.errors import Refusal
from fightcard.fight.brackets import Pair, Verdict
from fightcard_web.saved import bout_results
from fightcard_web.saved.models.tournament import Meeting, Tournament
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.tournaments.wording import meeting_text
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.routing import action


@dataclass(frozen=True, slots=True)
class Question:
    """What the organiser is being asked about a bout: its result, or else to confirm one."""

    pair: Pair
    verdict: Verdict | None = None
    voids: tuple[Meeting, ...] = ()
    """The later bouts that the verdict would void."""


_QUESTION = Slot[Question]()
_LAST_CHANGE = Slot[tuple[Tournament, Tournament]]()


def question(app: App, tournament: Tournament, pair: Pair | None) -> Question | None:
    """The question to confirm, if any. It lapses if another tab has changed its bouts."""
    asked = app.form.memory.get(_QUESTION)
    is_current = asked and asked.pair == pair and set(asked.voids) <= set(tournament.meetings)
    return asked if is_current else None


@action
def ask(app: App, pair: list[int]) -> None:
    app.form.memory[_QUESTION] = Question((pair[0], pair[1]))


@action
def cancel(app: App) -> None:
    app.form.memory.pop(_QUESTION)


@action
def award(app: App, pair: list[int], verdict: Verdict | None, is_sure: bool = False) -> None:
    """Award a bout, or take its result back. One that voids later bouts is first asked about."""
    id, repository, bout = app.route_args[0], app.repository, (pair[0], pair[1])
    before = bout_results.required(repository, id)
    if bout not in before.pairs:
        raise Refusal("That bout is no longer in the bracket.")
    meeting = _decided(repository, before.meeting(bout), bout, verdict)
    asked = Question(bout, verdict, tuple(before.voided_by(bout, meeting)))
    was_warned = app.form.memory.pop(_QUESTION) == asked
    if asked.voids and not (is_sure and was_warned):
        app.form.memory[_QUESTION] = asked
        return
    after = bout_results.save(repository, id, before.with_meeting(bout, meeting))
    app.form.memory[_LAST_CHANGE] = before, after
    told = meeting_text(after, meeting) if meeting else "That bout is to be fought again"
    app.tell_saved(f"{told}.", "Undo", "tournament.awarding.undo")


def _decided(
    repository: Repository, meeting: Meeting | None, pair: Pair, verdict: Verdict | None
) -> Meeting | None:
    """A bout with a new verdict. With none, an award gives way to its fight, and the rest clear."""
    if verdict is not None:
        return (meeting or Meeting(pair=pair)).with_verdict(verdict, is_overruled=True)
    if (
        meeting
        and meeting.is_overruled
        and (fight := repository.fight_summary(meeting.fight or ""))
    ):
        return meeting.with_verdict(bout_results.verdict_of(fight, pair))
    return None


@action
def undo(app: App) -> None:
    id, (before, after) = app.route_args[0], app.form.memory.pop(_LAST_CHANGE) or (None, None)
    if before is None or bout_results.required(app.repository, id) != after:
        raise Refusal("The bracket has changed since, so that cannot be undone.")
    bout_results.save(app.repository, id, before)
