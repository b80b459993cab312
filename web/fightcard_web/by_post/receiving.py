"""A fight on its way in: which stored one it belongs to, and what it brings."""

from contextlib import suppress
from dataclasses import dataclass

from fightcard.core.facts import listed
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.fight.moment import Moment
from fightcard.table import joining, merging
from fightcard.table.merging import Relation
from fightcard.text.transcript import standing
from fightcard_web.fight.moves import finish_move, show_result
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot

_CLOSEST_FIRST = list(Relation)
NEWS = Slot[tuple[int, Moment]]()
"""Where the events that came in begin, and the moment that they led to."""


@dataclass(frozen=True, slots=True)
class Match:
    view: View
    relation: Relation


def copies_of(app: App, fight_id: str) -> list[View]:
    """There are several once a fight has gone two ways. One that cannot be read is left alone."""
    views = []
    for summary in app.repository.fights():
        if summary.fight_id == fight_id:
            with suppress(Refusal):
                views.append(View.of(app, summary.id))
    return views


def closest(app: App, incoming: Fight) -> Match | None:
    copies = copies_of(app, incoming.header.id)
    # A deleted copy knows its dice, so deleting a fight must not buy a fresh roll.
    if not copies and app.repository.restore_fights(incoming.header.id):
        copies = copies_of(app, incoming.header.id)
    matches = (Match(view, merging.compare(view.fight, incoming)) for view in copies)
    return min(matches, key=lambda match: _CLOSEST_FIRST.index(match.relation), default=None)


def mark_news(view: View, start: int) -> None:
    """Have the fight screen list the events from `start` as what came in."""
    form = view.app.form_of(f"#/fight/{view.id}")
    form.memory[NEWS] = (start, view.now)
    form.values.pop("fold.news", None)


def take_in(view: View, incoming: Fight) -> str:
    """Advance a stored fight, and say what that did."""
    table, before = view.table, view.fight
    moved, seats = merging.fighters_moved(before, incoming), set(range(len(view.names)))
    merging.advance(table, incoming)
    start = merging.agreed(before, view.fight)
    news = "Their move is in." if joining.lacking(before, incoming) else "Their narration is in."
    # A reply shows that the fight is played by post, even if nobody said so before sending it.
    if not table.by_post and moved and moved != seats:
        ours = sorted(seats - moved)
        table.play_as(ours)
        news = f"Their move is in, so you play {listed([view.names[s] for s in ours])} here."
    finish_move(view, start)
    mark_news(view, start)
    show_result(view)
    return f"{news} {standing(view.fight)}"
