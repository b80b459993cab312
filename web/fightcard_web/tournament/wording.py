"""A tournament in words, for its screen and as a post."""

from collections.abc import Iterator

from fightcard.core import registry
from fightcard.core.facts import isolated, listed
from fightcard.core.models import MAX_NAME
from fightcard.fight.brackets import Bout, Pair, Standing
from fightcard.formats.records import FightSummary
from fightcard.text.markup import Markup, unpinged
from fightcard_web.saved.bout_results import verdict_of
from fightcard_web.saved.models.tournament import FORMATS, Tournament
from fightcard_web.saved.tournaments.wording import meeting_text, stage_of


def headline(tournament: Tournament) -> str:
    champions = [tournament.names[it] for it in tournament.champions]
    if champions:
        return f"{listed(champions)} {'share first place' if champions[1:] else 'wins'}"
    due = len(tournament.due)
    if not due:
        return "Nobody is left to win it"
    return f"{due} {'bout' if due == 1 else 'bouts'} to fight now"


def bout_text(tournament: Tournament, bout: Bout) -> str:
    names, meeting = [tournament.names[it] for it in bout.entrants], tournament.meeting(bout.pair)
    if bout.is_bye:
        return f"{names[0]} has a bye" if names else "Nobody is left for this bout"
    if not names:
        return "To be decided"
    if meeting is None or meeting.verdict is None:
        return " v ".join([*names, "?"][:2])
    return meeting_text(tournament, meeting)


def bout_title(tournament: Tournament, pair: Pair) -> str:
    return f"{stage_of(tournament, pair)}: {tournament.name}"[:MAX_NAME]


def overruled(tournament: Tournament, fight: FightSummary | None) -> str:
    """Why a bout's fight does not decide the bout, if it does not."""
    meeting = next(
        (it for it in tournament.meetings if fight and it.fight_id == fight.fight_id), None
    )
    if fight is None or meeting is None:
        return "This fight is not one of the tournament’s bouts, and counts for nothing."
    if meeting.verdict in (None, verdict_of(fight, meeting.pair)):
        return ""
    stands = f"The result stands: {meeting_text(tournament, meeting)}."
    return f"{stands} Only a correction in the tournament changes it."


def post_of(tournament: Tournament, markup: Markup) -> str:
    blocks = (
        markup.line_break.join(
            [markup.bold.format(markup.escape(heading))]
            + [markup.item.format(markup.escape(row)) for row in rows]
        )
        for heading, rows in _sections(tournament)
    )
    return unpinged(markup.paragraph_break.join(map(markup.paragraph.format, blocks)))


def _sections(tournament: Tournament) -> Iterator[tuple[str, list[str]]]:
    game = f"{registry.listing(tournament.system).title}, {FORMATS[tournament.format].lower()}"
    yield f"{isolated(tournament.name)} ({game})", [f"{headline(tournament)}."]
    if tournament.standings:
        yield "Standings", [_standing_text(tournament, it) for it in tournament.standings]
    for title, bouts in tournament.stages:
        yield title, [bout_text(tournament, bout) for bout in bouts]


def _standing_text(tournament: Tournament, it: Standing) -> str:
    name = tournament.names[it.entrant]
    return f"{it.place}. {name}: won {it.won}, drew {it.drawn}, lost {it.lost}"
