"""`#/f/CODE`: a fight from somebody else. It only stops here when there is something to decide."""

from fightcard.core.facts import listed
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.formats.links import decode_fight
from fightcard.table import merging
from fightcard.table.merging import Relation
from fightcard.text.posts import latest_turn
from fightcard.text.transcript import Line, lines, standing
from fightcard_web.by_post.paste_screen import paste_page
from fightcard_web.by_post.receiving import Match, closest, mark_news, take_in
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page, Redirect
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action

_EVENTS_SHOWN = 6


def show(app: App, *parts: str) -> Page | Redirect:
    try:
        incoming = decode_fight("/".join(parts))
    except Refusal as refusal:
        return paste_page(app, str(refusal))
    match = closest(app, incoming)
    if match is None:
        app.host.announce(standing(incoming))
        view = View.of(app, app.repository.add_table(merging.arrived(incoming)))
        mark_news(view, latest_turn(incoming))
        return Redirect(f"#/fight/{view.id}")

    view = match.view
    if match.relation is Relation.DIFFERS:
        return _question(match, incoming, "This link disagrees with the fight stored here")
    if match.relation is Relation.SAME:
        app.tell(f"Nothing new in that link. {standing(view.fight)}")
    elif match.relation is Relation.PRECEDES:
        app.tell(f"That link is older: this device is further on. {standing(view.fight)}")
    elif names := _moved_for_us(match, incoming):
        return _question(match, incoming, f"This link moves for {names}, whom you play")
    else:
        app.tell(take_in(view, incoming))
    return Redirect(f"#/fight/{view.id}")


def _moved_for_us(match: Match, incoming: Fight) -> str:
    moved = merging.fighters_moved(match.view.fight, incoming)
    ours = match.view.table.private.plays or ()
    return listed([incoming.names[seat] for seat in ours if seat in moved])


def _question(match: Match, incoming: Fight, heading: str) -> Page:
    stored, differs = match.view.fight, match.relation is Relation.DIFFERS
    parting = merging.agreed(stored, incoming)
    body = render(
        "by_post/incoming.html",
        view=match.view,
        heading=heading,
        disagreement=merging.disagreement(stored, incoming) if differs else "",
        versions=[
            (label, standing(fight), fight.names, _after(fight, parting))
            for label, fight in (("On this device", stored), ("In the link", incoming))
        ],
    )
    label, runs = ("Keep both", "keep_both") if differs else ("Accept its moves", "accept")
    bar = macro("ui/controls.html", "button", label, f"by_post.incoming.{runs}", "primary")
    return Page("Check this link", body, bar, system=stored.header.system)


def _after(fight: Fight, start: int) -> list[Line]:
    return list(lines(fight, start, min(start + _EVENTS_SHOWN, len(fight.events))))


def _arriving(app: App) -> tuple[Fight, Match | None]:
    incoming = decode_fight("/".join(app.route_args))
    return incoming, closest(app, incoming)


@action
def accept(app: App) -> None:
    incoming, match = _arriving(app)
    if match:
        app.tell(take_in(match.view, incoming))
        app.go(f"#/fight/{match.view.id}", replace=True)


@action
def keep_both(app: App) -> None:
    incoming, match = _arriving(app)
    table = merging.arrived(incoming)
    if match and match.view.fight.header == incoming.header:
        table.play_as(match.view.table.private.plays)
    app.go(f"#/fight/{app.repository.add_table(table)}", replace=True)
    app.tell("This is the link’s version. Yours is unchanged, under Fights.")
