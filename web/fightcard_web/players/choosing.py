"""`#/audience/ID`: the GM chooses what players see, and gives them a window.

`#/audience/ID/link` sends a link for watching.
"""

from dataclasses import replace

from fightcard.core.protocol import Seat
from fightcard.links.views import encode_view
from fightcard.table.showing import Showing
from fightcard_web.players.window import projection
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.view import View
from fightcard_web.sharing.landing import link_to
from fightcard_web.sharing.send_page import Sendable, send_page
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action


def show(app: App, record_id: str, part: str = "") -> Page:
    view = View.of(app, record_id)
    if part:
        about = "Players can read how the fight stands now, but not move in it."
        link = Sendable("A link for watching", about, link_to(app, encode_view(projection(view))))
        page = send_page(app, link, parent=f"#/audience/{view.id}", system=view.system)
        return replace(page, secret=True)
    body = render(
        "players/choosing.html",
        view=view,
        rows=[
            (label, seats, {view.table.showing(it) for it in seats}) for label, seats in _rows(view)
        ],
        series=app.repository.series_of(view.id),
        has_second_window=not app.host.device.is_installed_on_ios,
    )
    if view.table.night and not view.table.phone_seats:
        parent, way_back = f"#/host/{view.id}", "Back to the invitation"
    else:
        parent, way_back = f"#/fight/{view.id}", "Back to the fight"
    bar = macro("ui/controls.html", "button", way_back, "ui.fields.back", "primary", parent=parent)
    return Page("What players see", body, bar, parent=parent, system=view.system, secret=True)


def _rows(view: View) -> list[tuple[str, list[Seat]]]:
    """Each fighter, after a row for their whole side if it has several."""
    sides: dict[int, list[Seat]] = {}
    for seat, corner in enumerate(tracker_of(view.system).corners(view)):
        sides.setdefault(corner, []).append(seat)
    rows = []
    for seats in sides.values():
        rows += [(f"All of {view.names[seats[0]]}’s side", seats)] if seats[1:] else []
        rows += [(view.names[seat], [seat]) for seat in seats]
    return rows


@action
def choose(app: App, seats: list[Seat], how: Showing) -> None:
    view = View.of(app, app.route_args[0])
    view.table.show(seats, how)
    app.repository.save_table(view.id, view.table)
