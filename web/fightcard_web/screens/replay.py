"""Steps through a fight, drawn by its own tracker. Nothing here changes the stored fight."""

from fightcard.by_post import PostTable
from fightcard.events import Narrated
from fightcard.fight import Fight
from fightcard.log import lines, round_title, told_round
from fightcard_web.app import App
from fightcard_web.by_post.receiving import standing
from fightcard_web.page import Page
from fightcard_web.rendering import macro, render
from fightcard_web.tracker.shape import tracker_of
from fightcard_web.tracker.view import View


def show(app: App, record_id: str) -> Page:
    stored = View.of(app, record_id)
    stops = _stops(stored.fight)
    last = len(stops) - 1
    step = min(max(app.form.number("step"), 0), last)
    then = View(app, record_id, PostTable(_cut(stored, stops[step])))
    then.table.private.show_odds = False
    told = list(lines(then.fight, stops[step - 1])) if step else []
    body = render(
        "screens/replay.html",
        view=then,
        tracker=tracker_of(stored.system),
        step=step,
        last=last,
        heading=_heading(then.fight),
        told=told,
        unverified=any(stored.table.is_unverified(then.fight.events[it.number - 1]) for it in told),
        standing=standing(then.fight),
    )
    bar = macro("by_post/panels.html", "replay_bar", step, last)
    return Page("Replay", body, bar, parent=f"#/fight/{record_id}", system=stored.system)


def _heading(fight: Fight) -> str:
    if not fight.events:
        return "The start"
    return round_title(fight, told_round(fight.moments, len(fight.events)))


def _stops(fight: Fight) -> list[int]:
    """The lengths of log worth pausing at: the start, each result or story, and the end."""
    worthy = (n for n, it in enumerate(fight.moments) if it.facts or isinstance(it.event, Narrated))
    return sorted({0, *worthy, len(fight.events)})


def _cut(stored: View, length: int) -> Fight:
    """The first events of the fight. One copy is moved to and fro, so a step replays little."""
    whole, memory = stored.fight, stored.form.memory
    if memory.get("ends_with") is not whole.now:
        memory.update(ends_with=whole.now, copy=Fight(whole.header))
    copy: Fight = memory["copy"]
    copy.rewind(length)
    copy.record(*whole.events[len(copy.events) : length])
    return copy
