"""A question for the lab as plain data, which can be stored, linked, or sent to a worker."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from pydantic import Field

from fightcard.analysis.lab.bench import bench_of
from fightcard.analysis.lab.findings import Finding
from fightcard.analysis.lab.reviews.groups import review_group
from fightcard.analysis.lab.subject import Subject
from fightcard.core.manifest import MAX_FIGHTERS
from fightcard.core.models import Model
from fightcard.core.work import Work, ready
from fightcard.errors import Refusal
from fightcard.fight.events import Event
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header

MAX_ENTRANTS = 32


class Case(Model):
    header: Header
    plans: tuple[dict[str, object] | None, ...] = Field((), max_length=MAX_FIGHTERS)
    """Each fighter's plan, as a match-up file writes it."""
    entrants: tuple[dict[str, object], ...] = Field((), max_length=MAX_ENTRANTS)
    """The sheets of a table that came by link, in place of this device's roster."""

    def subject(self, fights: int) -> Subject:
        """The same one for every study of this case, so that nothing is solved twice."""
        return _subject(self.model_dump_json(), fights)


@lru_cache(maxsize=2)
def _subject(case_json: str, fights: int) -> Subject:
    case = Case.model_validate_json(case_json)
    return Subject.planned(case.header, case.plans, fights)


def answer(
    case: Case,
    fights: int,
    study: Callable[[Subject], Work[Finding]],
    show: Callable[[Finding], None],
) -> Work[Finding]:
    """`show` is given whatever the study has found so far."""
    try:
        subject = case.subject(fights)
        subject.show = show
        return (yield from study(subject))
    except Refusal as refusal:
        return no_answer(refusal)


def reviewed(
    header: Header, events: Sequence[Event], sides: Sequence[Hashable], _show: object
) -> Work[Finding]:
    """`sides` has a value for each fighter, which allies share."""
    try:
        fight = Fight(header, events)
        if len(fight.names) > 2:
            return review_group(fight, sides)
        return (yield from bench_of(header.system).review(fight))
    except Refusal as refusal:
        return no_answer(refusal)


def refused(_subject: Subject, reason: str) -> Work[Finding]:
    """The study that stands in for one whose controls are set to nonsense."""
    return ready(no_answer(Refusal(reason)))


def no_answer(refusal: Refusal) -> Finding:
    return Finding("No answer", "", (), str(refusal))
