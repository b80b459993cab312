"""One bout in words."""

from fightcard.fight.brackets import Pair
from fightcard_web.saved.models.tournament import Meeting, Tournament


def meeting_text(tournament: Tournament, meeting: Meeting) -> str:
    names, verdict = tournament.names, meeting.verdict
    first, second = (names[it] for it in meeting.pair)
    if verdict is None:
        return f"{first} v {second}, which is under way"
    if verdict == "forfeit":
        return f"{first} and {second} both forfeited"
    awarded = " (awarded)" if meeting.is_awarded else ""
    if verdict == "draw":
        return f"{first} and {second} drew{awarded}"
    return f"{names[verdict]} beat {names[sum(meeting.pair) - verdict]}{awarded}"


def stage_of(tournament: Tournament, pair: Pair) -> str:
    return next(title for title, bouts in tournament.stages if pair in (it.pair for it in bouts))
