"""A fighter's maneuvers as buttons, against the chosen target."""

from dataclasses import dataclass
from functools import partial

from fightcard.analysis.chance import percent
from fightcard.rulesets.combo.analysis.forecast import Odds, odds_of
from fightcard.rulesets.combo.maneuvers.model import Maneuver, Outcome
from fightcard.rulesets.combo.maneuvers.wording import kind_of
from fightcard.rulesets.combo.play.state import Attempt
from fightcard_web.shell.app import App
from fightcard_web.shell.routing import action
from fightcard_web.systems.combo.fight.draft import Draft


@dataclass(frozen=True, slots=True)
class Segment:
    """One outcome’s stretch of a bar that is 100 long."""

    outcome: Outcome
    percent: str
    start: float
    length: float


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    maneuver: Maneuver
    kind: str
    attempt: Attempt
    dice: int
    needed: int | None
    """The successes needed. None if that depends on numbers that this device does not have."""
    why_not: str
    odds: Odds | None

    @property
    def segments(self) -> list[Segment]:
        segments, start = [], 0.0
        for outcome, chance in self.odds.outcomes.items() if self.odds else ():
            length = chance * 100
            segments.append(Segment(outcome, percent(chance, 0), round(start, 1), round(length, 1)))
            start += length
        return segments


def entries(draft: Draft) -> list[Entry]:
    resolver, found = draft.rules.resolver, []
    for key, maneuver in draft.known.items():
        attempt, why_not = draft.attempt(key), draft.why_not(key)
        is_ready = not why_not and bool(attempt.spent) == bool(maneuver.spends)
        is_known = draft.view.knows(attempt.target)
        has_odds = is_ready and is_known and draft.view.table.shows_odds
        needed = resolver.needed(attempt) if is_known else maneuver.against
        roll = len(resolver.pool(attempt).dice), needed
        odds = odds_of(resolver, attempt) if has_odds else None
        found.append(Entry(key, maneuver, kind_of(maneuver), attempt, *roll, why_not, odds))
    return found


@action
def choose(app: App, key: str, asks_more: bool) -> None:
    app.form.values["action"] = key
    if asks_more:
        app.after_draw(partial(app.host.bring_into_view, "action-detail"))
