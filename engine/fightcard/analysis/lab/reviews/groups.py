"""The review of a finished group fight: each side's health, round by round."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from fightcard.analysis.lab.findings import PERCENT, Chart, Figure, Finding, Kind
from fightcard.core.facts import listed
from fightcard.core.protocol import Fate, Seat
from fightcard.fight.fight import Fight
from fightcard.fight.moment import Moment
from fightcard.text.transcript import round_title, verdict

_MOST_NAMED = 3
_CLOSE = 25
"""Winners with less of their health left than this, in percent, only just won."""
_BEHIND = 10
"""Winners who trailed by this many percentage points made a comeback."""
_METHOD = (
    "Read from the log. A fighter who is out, has left or has not yet arrived counts for nothing."
)


def review_group(fight: Fight, sides: Sequence[Hashable]) -> Finding:
    """`sides` has a value for each fighter, which allies share."""
    teams = [[seat for seat, it in enumerate(sides) if it == side] for side in dict.fromkeys(sides)]
    round_ends = {0: fight.moments[0]} | {old.round: new for old, new in pairwise(fight.moments)}
    lines = [_line(fight, team, side, round_ends) for side, team in enumerate(teams)]
    winners = fight.ending.winners if fight.ending else ()
    # Several sides share a win only where the GM says so, and then nobody's lead tells the story.
    won = [side for side, team in enumerate(teams) if set(team) & set(winners)]
    has_health = any(it.full for it in fight.rules.gauges(fight.now.state, 0))
    if len(won) == 1 and len(teams) > 1:
        headline, summary = _tell(lines, won[0], "health" if has_health else "fighters")
    else:
        headline, summary = verdict(fight.ending, fight.rules.names) if fight.ending else "", ""

    title = "Each side’s health" if has_health else "Each side’s fighters still standing"
    fighters = tuple(
        _fighter(fight, seat, side) for side, team in enumerate(teams) for seat in team
    )
    charts = (
        Chart("health", Kind.LINES, title, tuple(it for line in lines for it in line), _METHOD),
        Chart("fighters", Kind.BARS, "What each had left", fighters, _METHOD),
    )
    return Finding(headline, summary, charts)


def _health(moment: Moment, seat: Seat) -> tuple[int, int]:
    """What a fighter has left, and has when unhurt. Under rules without health, both are 1."""
    gauges = moment.rules.gauges(moment.state, seat)
    value, full = next(((it.value, it.full) for it in gauges if it.full), (1, 1))
    is_standing = moment.rules.fate(moment.state, seat) is Fate.STANDING
    return min(max(value, 0), full) if is_standing else 0, full


def _line(
    fight: Fight, team: Sequence[Seat], side: int, round_ends: Mapping[int, Moment]
) -> list[Figure]:
    names = [fight.rules.names[seat] for seat in team]
    name = listed(names) if len(names) <= _MOST_NAMED else f"{names[0]} and {len(names) - 1} others"
    full, figures = sum(_health(fight.now, seat)[1] for seat in team), []
    for number, moment in round_ends.items():
        left = sum(_health(moment, seat)[0] for seat in team if seat < len(moment.rules.names))
        label = round_title(fight, number) if number else "Start"
        figures.append(_share(str(number), label, left / full, side, name))
    return figures


def _fighter(fight: Fight, seat: Seat, side: int) -> Figure:
    left, full = _health(fight.now, seat)
    note = ""
    if (fate := fight.rules.fate(fight.now.state, seat)) is not Fate.STANDING:
        stood = (it for it in reversed(fight.moments) if _stands(it, seat))
        when = round_title(fight, next(stood, fight.moments[0]).round)
        note = f"{fate.value.capitalize()} in {when.lower()}"
    return _share(str(seat), fight.rules.names[seat], left / full, side, note)


def _stands(moment: Moment, seat: Seat) -> bool:
    return seat >= len(moment.rules.names) or moment.rules.fate(moment.state, seat) is Fate.STANDING


def _share(key: str, label: str, share: float, side: int, note: str) -> Figure:
    text = "<1%" if 0 < share < 0.01 else f"{share:.0%}"
    return Figure(key, label, 100 * share, text, PERCENT, note=note, corner=side)


def _tell(lines: list[list[Figure]], winner: int, measure: str) -> tuple[str, str]:
    """The headline and the summary. It marks the turning point on the winners' line."""
    own, rivals = lines[winner], [*lines[:winner], *lines[winner + 1 :]]
    leads = [it.value - max(line[place].value for line in rivals) for place, it in enumerate(own)]
    gains = {place: leads[place] - leads[place - 1] for place in range(1, len(leads))}
    summary = f"{own[0].note} won, with {own[-1].text} of their {measure} left."
    if min(leads) < 0 < leads[-1]:
        turning = 1 + max(place for place, lead in enumerate(leads) if lead <= 0)
        summary += f" {own[turning].label} put them ahead for good."
    elif turning := max((it for it in gains if gains[it] > 0), key=gains.__getitem__, default=0):
        summary += f" {own[turning].label} did most for them."
    if turning:
        own[turning] = replace(own[turning], marked=True)
    if min(leads) <= -_BEHIND:
        return "A comeback" if leads[-1] > 0 else "Won from behind", summary
    if own[-1].value < _CLOSE:
        return "Down to the wire", summary
    return "Never behind" if min(leads) >= 0 else "They pulled ahead", summary
