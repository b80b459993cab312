"""The review of a finished fight."""

from functools import partial

from fightcard.analysis.lab.cases import reviewed
from fightcard.errors import Refusal
from fightcard_web.lab.running import side_colours, study
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import render


def show(app: App, record_id: str) -> Page:
    view = View.of(app, record_id)
    fight = view.fight
    if not view.table.shows_odds:
        raise Refusal("This table has turned the odds off. The fight’s settings turn them on.")
    if not fight.ending:
        raise Refusal("A fight has a review once it is over.")
    sides = tuple(tracker_of(view.system).sides(view))
    start = partial(reviewed, fight.header, tuple(fight.events), sides)
    colours, details = side_colours(view), repr(fight.events)
    for_gms = view.table.hides_anything
    shown = study(app, fight.header, "review", details, start, for_gms=for_gms, colours=colours)
    body = render("lab/review.html", view=view, colours=colours, study=shown.body)
    parent = f"#/fight/{record_id}"
    return Page("Review", body, shown.bar, parent=parent, system=view.system, wide=True)
