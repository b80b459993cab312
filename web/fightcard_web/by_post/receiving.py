"""A fight on its way in: which stored one it belongs to, and the box that it is pasted in."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from fightcard.core.facts import listed
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.fight.moment import Moment
from fightcard.formats import links
from fightcard.formats.files import whole_characters
from fightcard.table import merging
from fightcard.table.merging import Relation
from fightcard.text.quoting import own_words
from fightcard.text.transcript import standing
from fightcard_web.fight.moves import finish_move
from fightcard_web.seam.manifest import screens_of
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.routing import action

BOX = "pasted"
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
    news = "Their move is in."
    # A reply shows that the fight is played by post, even if nobody said so before sending it.
    if not table.by_post and moved and moved != seats:
        ours = sorted(seats - moved)
        table.play_as(ours)
        news = f"Their move is in, so you play {listed([view.names[s] for s in ours])} here."
    finish_move(view, start)
    mark_news(view, start)
    return f"{news} {standing(view.fight)}"


@action
def paste(app: App) -> None:
    """Open what is in the box or, while that is empty, on the clipboard."""
    if text := app.form.text(BOX).strip():
        _open(app, text)
    else:
        app.host.paste(lambda found: app.run(partial(_pasted, app, found)))


def _pasted(app: App, text: str) -> None:
    if text.strip():
        _open(app, whole_characters(text))
    else:
        app.after_draw(partial(app.host.select_text, f"field-{BOX}"))
        raise Refusal("Paste it into this box.", BOX)


def _open(app: App, text: str) -> None:
    form, in_a_fight = app.form, app.route.startswith("#/fight/")
    own = own_words(text)
    try:
        if links.mentions_code(own):
            _follow(app, own, replace=in_a_fight)
        elif not (in_a_fight and _takes_plain_reply(View.of(app, app.route_args[0]), text)):
            _follow(app, text, replace=in_a_fight)
    except Refusal as refusal:
        raise Refusal(str(refusal), BOX) from None
    form.values.pop(BOX, None)


def _takes_plain_reply(view: View, text: str) -> bool:
    start = len(view.fight.events)
    if not (own_words(text) and screens_of(view.system).by_post.takes_reply(view, text)):
        return False
    if len(view.fight.events) > start:
        finish_move(view, start)
    return True


def _follow(app: App, text: str, *, replace: bool) -> None:
    kind, code = links.find_code(text)
    if kind is links.Kind.RECOVERY:
        app.go(f"#/fight/{_recover(app, code)}", replace=replace)
    else:
        app.go(f"#/{kind}/{code}", replace=replace)


def _recover(app: App, code: str) -> str:
    fight_id, secrets = links.decode_recovery(code)
    refusal = Refusal("That recovery code is for a fight that is not here. Open its link first.")
    for view in copies_of(app, fight_id):
        start = len(view.fight.events)
        try:
            view.table.recover(fight_id, secrets)
        except Refusal as misfit:
            refusal = misfit
            continue
        finish_move(view, start)
        app.tell("The sealed pick is restored on this device.")
        return view.id
    raise refusal
