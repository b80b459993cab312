"""The odds on the buttons of a pick. They see the state alone, so they cannot leak a secret."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from fightcard.analysis.chance import percent
from fightcard.core.choices import Choice
from fightcard.core.powers.calls import with_call, without_call
from fightcard.core.protocol import Seat
from fightcard.core.work import Work
from fightcard.fight.header import Header
from fightcard.rulesets.shonen.duel import State
from fightcard_web.seam.calls import Calls
from fightcard_web.shell import background
from fightcard_web.systems.shonen.view import ShonenView


@dataclass(frozen=True, slots=True)
class PickOdds:
    chances: Mapping[Choice, float]
    caption: str
    """What the odds assume. It is empty where there are no odds, and none to come."""

    def text(self, pick: Choice) -> str:
        return percent(self.chances[pick], 0) if pick in self.chances else ""


def odds_on(view: ShonenView, seat: Seat, picks: Sequence[Choice]) -> PickOdds:
    if not (view.table.shows_odds and view.knows(1 - seat)):
        return PickOdds({}, "")
    header, key = view.fight.header, (view.state, seat, tuple(picks), Calls(view, seat).chosen)
    work = partial(_working, header, *key)
    job = background.job(view.app, "pick-odds", key, work, is_quick_again=True)
    if job.done and not job.result:
        return PickOdds({}, "")
    against = "’s pick" if view.state.picks[1 - seat] else "’s best play"
    caption = f"The chance to take this round, against {view.names[1 - seat]}{against}."
    return PickOdds(job.result if job.done and job.result else {}, caption)


def _working(
    header: Header, state: State, seat: Seat, picks: Sequence[Choice], call: str
) -> Work[dict[Choice, float]]:
    # Imported here, after the paint, so that opening a fight does not wait for the solver.
    from fightcard.analysis.analysts import shared_analyst
    from fightcard.rulesets.shonen.analysis.pick_odds import pick_odds

    yield 0.0
    called = [with_call(pick, call) for pick in picks]
    odds = yield from pick_odds(shared_analyst(header), state, seat, called)
    return {without_call(pick): chance for pick, chance in odds.items()}
