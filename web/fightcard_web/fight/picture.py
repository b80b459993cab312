"""A finished fight's card, as a picture to share."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from markupsafe import Markup

from fightcard.core import registry
from fightcard.core.facts import isolated
from fightcard.errors import Refusal
from fightcard.text.transcript import round_title, told_round
from fightcard_web.fight.add_ons import AddOn
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.host.pictures import Box, Label, Picture
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

if TYPE_CHECKING:
    from fightcard.table.players.view import Card

_WIDTH, _MARGIN, _GAP = 1080, 48, 24
_HEAD, _BANNER, _FOOT = 120, 340, 96
_CORNERS = ("red", "blue", "green", "gold", "violet", "teal")
"""The colours of the stylesheet's `.corner-N`."""
_MOST_GAUGES = 2


class SharePicture(AddOn):
    def links(self, view: View) -> Markup:
        return macro("fight/picture.html", "link") if view.fight.ending else NOTHING


def picture_of(view: View) -> Picture:
    """A picture of the fight to share, drawn only from what players may see."""
    from fightcard.table.players.view import players_view  # Few fights need it.

    fight, seen = view.fight, players_view(view.table, tracker_of(view.system).corners(view))
    seats = range(len(seen.cards))
    colours = [_CORNERS[it.corner % len(_CORNERS)] for it in seen.cards]
    winner = next((colours[seat] for seat in seats if seen.cards[seat].is_marked), "muted")
    columns = 2 if len(seats) <= 4 else 3
    width = (_WIDTH - 2 * _MARGIN - (columns - 1) * _GAP) / columns
    height = 300 if len(seats) == 2 else 180
    cards = [
        Box(
            _MARGIN + seat % columns * (width + _GAP),
            _HEAD + _BANNER + _MARGIN + seat // columns * (height + _GAP),
            width,
            height,
            colours[seat] if seen.cards[seat].is_standing else "muted",
        )
        for seat in seats
    ]
    bottom = (cards[-1].y + height if cards else _HEAD + _BANNER) + _FOOT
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
        Box(0, _HEAD, _WIDTH, _BANNER, winner),
        across(f"The fight is over · {when}", y=_HEAD + 70, size=44, colour="on-accent"),
        across(seen.status, y=_HEAD + 200, size=170, colour="on-accent"),
        *(shape for seat in seats for shape in _fighter(seen.cards[seat], cards[seat])),
        across("Fightcard", y=bottom - _FOOT / 2, size=36, colour="muted"),
    ]
    return Picture(_WIDTH, round(bottom), shapes)


def _fighter(fighter: "Card", card: Box) -> Iterator[Box | Label]:
    def line(text: str, down: float, size: float, colour: str) -> Label:
        x, y = card.x + card.width / 2, card.y + card.height * down
        return Label(text, x, y, card.height * size, colour, card.width - _GAP)

    numbers = " · ".join(f"{it.label} {it.value}" for it in fighter.counts[:_MOST_GAUGES])
    yield Box(card.x, card.y, card.width, card.height, "card")
    yield Box(card.x, card.y, card.width, 10, card.colour)
    yield line(fighter.name, 0.3, 0.3, card.colour)
    yield line(numbers, 0.6, 0.18, "ink")
    if word := "Winner" if fighter.is_marked and fighter.is_standing else fighter.word:
        yield line(word, 0.83, 0.15, card.colour)


@action
def share(app: App, everyone: bool = False) -> None:
    view = View.of(app, app.route_args[0])
    if view.fight.ending is None:
        raise Refusal("This fight is not over.")
    if everyone:
        view = replace(view, table=view.table.copy())
        view.table.show(range(len(view.names)), "numbers")
    name, picture = f"fightcard-{view.system}.png", picture_of(view)

    def finish(allowed: bool) -> None:
        if not allowed:
            app.host.download_picture(name, picture)
            app.tell(f"Asked the browser to save {name}.")

    app.host.share_picture(name, picture, lambda allowed: app.run(partial(finish, allowed)))
