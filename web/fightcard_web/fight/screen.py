"""The tracker."""

from itertools import groupby

from fightcard.text.transcript import Line, lines, round_title
from fightcard_web.fight import board, narration, reveal
from fightcard_web.fight.add_ons import add_ons
from fightcard_web.fight.moves import OUTLASTS_A_MOVE, catch_up, drop_outdated_pick
from fightcard_web.fight.stage import stage_of
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render

_LOG_LENGTH = 10


def show(app: App, record_id: str) -> Page:
    view = View.of(app, record_id)
    catch_up(view)
    drop_outdated_pick(view)
    tracker = tracker_of(view.system)
    stage = stage_of(view, tracker)
    for add_on in add_ons(view.app):
        stage = add_on.stage(view, stage)

    body = stage.body
    if not stage.covers:
        shown = view.form.number("log_length", _LOG_LENGTH)
        start = max(0, len(view.fight.events) - shown)
        body = render(
            "fight/screen.html",
            view=view,
            tracker=tracker,
            stage=stage,
            latest=reveal.latest(view),
            fighters=board.drawn(view),
            prompt=narration.prompt(view),
            tools=[add_on.tools(view) for add_on in add_ons(view.app)],
            links=[add_on.links(view) for add_on in add_ons(view.app)],
            panels=[add_on.panel(view) for add_on in add_ons(view.app)],
            rounds=_rounds(view, start),
            longer_log=shown * 5 if start else 0,
        )
    return Page(
        _title(view),
        body,
        bar=macro(
            "fight/frame.html",
            "bar",
            view,
            stage.bar if stage.covers else board.bar(view) or stage.bar,
        ),
        tools=macro("fight/frame.html", "tools", view),
        system=view.system,
        wide=not stage.covers,
        secret=stage.secret,
        harmless=(*OUTLASTS_A_MOVE, *stage.harmless),
        awake=not view.fight.ending,
    )


def _title(view: View) -> str:
    return "Final" if view.fight.ending else round_title(view.fight, view.now.round)


def _rounds(view: View, start: int) -> list[tuple[str, list[Line]]]:
    """The log's rounds, the latest first."""
    told = (_with_doubts(view, line) for line in lines(view.fight, start))
    rounds = groupby(told, key=lambda line: line.round)
    return [(round_title(view.fight, number), list(told)) for number, told in rounds][::-1]


def _with_doubts(view: View, line: Line) -> Line:
    if line.kind == "pick" and view.table.is_unverified(view.fight.events[line.number - 1]):
        return line._replace(remark=f"{line.remark}; unverified")
    return line
