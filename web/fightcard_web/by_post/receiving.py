"""A fight on its way in: which stored one it belongs to, and what it brings."""

from contextlib import suppress

from fightcard.core import registry
from fightcard.core.facts import listed
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.fight.moment import Moment
from fightcard.links.fights import LinkedFight
from fightcard.table import trust
from fightcard.text.posts import versus
from fightcard.text.transcript import standing
from fightcard_web.fight.moves import finish_move, show_result
from fightcard_web.seam.view import View
from fightcard_web.sharing.landing import Caption
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot

_MOST_NAMED = 4
NEWS = Slot[tuple[int, Moment]]()
"""Where the events that came in begin, and the moment that they led to."""


def copies_of(app: App, fight_id: str) -> list[View]:
    """A fight's readable copies. There are several once it has gone two ways."""
    views = []
    for summary in app.repository.fights():
        if summary.fight_id == fight_id:
            with suppress(Refusal):
                views.append(View.of(app, summary.id))
    return views


def judged(app: App, incoming: Fight) -> tuple[trust.Judgement, View | None]:
    """What the engine makes of the link, and the stored copy that is closest to it."""
    copies = copies_of(app, incoming.header.id)
    judgement = trust.judge([view.table for view in copies], incoming)
    return judgement, None if judgement.copy is None else copies[judgement.copy]


def title_of(view: View) -> str:
    summary = view.app.repository.fight_summary(view.id)
    return summary.title if summary else ""


def fight_caption(fight: Fight, detail: str, kicker: str = "") -> Caption:
    system, names = fight.header.system, list(fight.rules.names)
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return Caption(kicker or registry.listing(system).title, versus(names), detail, system)


def mark_news(view: View, start: int) -> None:
    """Have the fight screen list the events from `start` as what came in."""
    form = view.app.form_of(f"#/fight/{view.id}")
    form.memory[NEWS] = (start, view.now)
    form.values.pop("fold.news", None)


def take_in(view: View, incoming: LinkedFight) -> str:
    """Advance a stored fight, and say what that did."""
    receipt = trust.take_in(view.table, incoming.fight, incoming.briefing)
    news = "Their move is in." if receipt.has_moves else "Their narration is in."
    if ours := [view.names[seat] for seat in receipt.now_plays]:
        news = f"Their move is in, so you play {listed(ours)} here."
    finish_move(view, receipt.start)
    mark_news(view, receipt.start)
    show_result(view)
    return f"{news} {standing(view.fight)}"
