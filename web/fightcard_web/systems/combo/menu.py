"""The five maneuvers as buttons, against the chosen target."""

from dataclasses import dataclass
from functools import partial

from fightcard.analysis.chance import percent
from fightcard.rulesets.combo.analysis.forecast import Forecast, forecast
from fightcard.rulesets.combo.maneuvers import Maneuver, Outcome
from fightcard.rulesets.combo.state import Attempt
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.routing import action
from fightcard_web.systems.combo.draft import Draft
from fightcard_web.systems.combo.view import ComboView

_FORECASTS = Slot[dict[Attempt, Forecast]]()
_ASKED = Slot[list[Attempt]]()


@dataclass(frozen=True, slots=True)
class Segment:
    """One outcome’s stretch of a bar that is 100 long."""

    outcome: Outcome
    percent: str
    start: float
    length: float


@dataclass(frozen=True, slots=True)
class Entry:
    maneuver: Maneuver
    attempt: Attempt
    dice: int
    needed: int
    is_available: bool
    odds: Forecast | None

    @property
    def segments(self) -> list[Segment]:
        segments, start = [], 0.0
        for outcome, chance in self.odds.outcomes.items() if self.odds else ():
            length = chance * 100
            segments.append(Segment(outcome, percent(chance, 0), round(start, 1), round(length, 1)))
            start += length
        return segments


def entries(draft: Draft) -> list[Entry]:
    rules, turns = draft.rules, draft.rules.turns
    attempts = {maneuver: draft.attempt(maneuver) for maneuver in rules.maneuvers.values()}
    odds = _forecasts(draft.view, [a for m, a in attempts.items() if a.spent or not m.spends])
    return [
        Entry(
            maneuver,
            attempt,
            len(turns.pool(attempt).dice),
            turns.needed(attempt),
            not rules.unavailable(draft.state, maneuver, draft.target),
            odds.get(attempt),
        )
        for maneuver, attempt in attempts.items()
    ]


def _forecasts(view: ComboView, attempts: list[Attempt]) -> dict[Attempt, Forecast]:
    """Those that can be had without keeping a tap waiting."""
    if not view.table.private.show_odds:
        return {}
    app, memory, turns = view.app, view.form.memory, view.rules.turns

    def work_out() -> None:
        memory[_FORECASTS] = {attempt: forecast(turns, attempt) for attempt in attempts}

    if not view.rules.rulings.pick_a_die:
        work_out()
    elif memory.get(_ASKED) != attempts:
        # Picking a die depends on the faces rolled, which can be more than a frame's work.
        memory[_ASKED] = attempts
        app.after_draw(partial(app.host.later, partial(app.run, work_out)))
    return memory.get(_FORECASTS) or {}


@action
def choose(app: App, key: str, asks_more: bool) -> None:
    app.form.values["action"] = key
    if asks_more:
        app.after_draw(partial(app.host.bring_into_view, "action-detail"))
