"""The open challenges that this device has issued, so that it knows an answer when it sees one."""

from itertools import count

from fightcard.errors import Refusal
from fightcard.formats.records import FightSummary
from fightcard.links.challenge import (
    CHALLENGER,
    RECEIVER,
    Answer,
    Challenge,
    decode_challenge,
    mark_of,
)
from fightcard.table.by_post import PostTable
from fightcard_web.saved.models.challenge import SentChallenge, challenge_id
from fightcard_web.saved.repository import Repository


def remember(repository: Repository, challenge: Challenge) -> None:
    sent = SentChallenge.of(challenge, challenge.character)
    repository.documents.save(sent, challenge_id(challenge.mark))


def is_own(repository: Repository, challenge: Challenge) -> bool:
    return repository.documents.get(SentChallenge, challenge_id(challenge.mark)) is not None


def answers(repository: Repository, mark: str) -> list[FightSummary]:
    """The fights that have come of a challenge, the first first."""
    fights = (it for it in repository.fights() if mark_of(it.fight_id) == mark)
    return sorted(fights, key=lambda it: it.started)


def claim_answer(repository: Repository, table: PostTable) -> tuple[str, str]:
    """Take the challenger's seat in a fight that has just arrived, if it answers one of ours.

    Gives a title that tells it from the other answers, and what to say.
    """
    fight, mark = table.fight, mark_of(table.fight.header.id)
    try:
        sent = repository.documents.required(SentChallenge, challenge_id(mark)).document
        answer = decode_challenge(sent.code).judge(fight)
    except Refusal:
        return "", ""
    earlier = answers(repository, mark)
    titles = (f"Answer {number}" for number in count(len({it.fight_id for it in earlier}) + 1))
    title = next(it for it in titles if it not in {one.title for one in earlier})
    ours, theirs = fight.rules.names[CHALLENGER], fight.rules.names[RECEIVER]
    if answer is Answer.ALTERED:
        return title, "This answers your challenge, but your fighter or the rules were changed."
    if answer is Answer.OVERREACHES:
        return title, f"This answers your challenge, and already moves for {ours}."
    table.play_as([CHALLENGER])
    table.set_roster_id(CHALLENGER, sent.character or "")
    return title, f"{title}: {theirs} takes up your challenge. You play {ours}."
