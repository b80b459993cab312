"""A finished fight's card, as a picture to share."""

from collections.abc import Iterator
from functools import partial

from markupsafe import Markup

from fightcard.core import registry
from fightcard.core.facts import isolated
from fightcard.core.protocol import Done, Fate, Seat
from fightcard.errors import Refusal
from fightcard.text.transcript import round_title, told_round, verdict
from fightcard_web.fight.add_ons import AddOn
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.pictures import Box, Label, Picture
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

_WIDTH, _MARGIN, _GAP = 1080, 48, 24
_HEAD, _BANNER, _FOOT = 120, 340, 96
_CORNERS = ("red", "blue", "green", "gold", "violet", "teal")
"""The colours of the stylesheet's `.corner-N`."""
_MOST_GAUGES = 2


class SharePicture(AddOn):
    def links(self, view: View) -> Markup:
        return macro("fight/picture.html", "link") if view.fight.ending else NOTHING


def picture_of(view: View, done: Done) -> Picture:
    fight, seats = view.fight, range(len(view.names))
    colours = [_CORNERS[it % len(_CORNERS)] for it in tracker_of(view.system).corners(view)]
    columns = 2 if len(seats) <= 4 else 3
    width = (_WIDTH - 2 * _MARGIN - (columns - 1) * _GAP) / columns
    height = 300 if len(seats) == 2 else 180
    cards = [
        Box(
            _MARGIN + seat % columns * (width + _GAP),
            _HEAD + _BANNER + _MARGIN + seat // columns * (height + _GAP),
            width,
            height,
            colours[seat] if done.fates[seat] is Fate.STANDING else "muted",
        )
        for seat in seats
    ]
    bottom = cards[-1].y + height + _FOOT
    when = round_title(fight, told_round(fight.moments, len(fight.events)))
    game, edition = registry.listing(view.system).title, fight.header.edition
    across = partial(Label, x=_WIDTH / 2, most_width=_WIDTH - 2 * _MARGIN)
    shapes: list[Box | Label] = [
        Box(0, 0, _WIDTH, bottom, "bg"),
        Box(0, 0, _WIDTH, _HEAD, "ring"),
        across(
            game if edition.is_authors else f"{game} · {isolated(edition.name)}",
            y=60,
            size=56,
            colour="on-ring",
        ),
        Box(0, _HEAD, _WIDTH, _BANNER, colours[done.winners[0]] if done.winners else "muted"),
        across(f"The fight is over · {when}", y=_HEAD + 70, size=44, colour="on-accent"),
        across(verdict(done, view.names), y=_HEAD + 200, size=170, colour="on-accent"),
        *(shape for seat in seats for shape in _fighter(view, done, seat, cards[seat])),
        across("Fightcard", y=bottom - _FOOT / 2, size=36, colour="muted"),
    ]
    return Picture(_WIDTH, round(bottom), shapes)


def _fighter(view: View, done: Done, seat: Seat, card: Box) -> Iterator[Box | Label]:
    def line(text: str, down: float, size: float, colour: str) -> Label:
        x, y = card.x + card.width / 2, card.y + card.height * down
        return Label(text, x, y, card.height * size, colour, card.width - _GAP)

    fate = done.fates[seat]
    yield Box(card.x, card.y, card.width, card.height, "card")
    yield Box(card.x, card.y, card.width, 10, card.colour)
    yield line(view.names[seat], 0.3, 0.3, card.colour)
    yield line(_numbers(view, seat), 0.6, 0.18, "ink")
    if fate is not Fate.STANDING or seat in done.winners:
        yield line("Winner" if fate is Fate.STANDING else fate.value, 0.83, 0.15, card.colour)


def _numbers(view: View, seat: Seat) -> str:
    gauges = view.rules.gauges(view.state, seat)
    shown = [it for place, it in enumerate(gauges) if it.value or not place][:_MOST_GAUGES]
    return " · ".join(f"{it.label} {it.value}" for it in shown)


@action
def share(app: App) -> None:
    view = View.of(app, app.route_args[0])
    if view.fight.ending is None:
        raise Refusal("This fight is not over.")
    name, picture = f"fightcard-{view.system}.png", picture_of(view, view.fight.ending)

    def finish(allowed: bool) -> None:
        if not allowed:
            app.host.download_picture(name, picture)
            app.tell(f"Asked the browser to save {name}.")

    app.host.share_picture(name, picture, lambda allowed: app.run(partial(finish, allowed)))
