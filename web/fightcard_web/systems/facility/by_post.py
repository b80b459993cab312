"""Facility's tags: writing this side's, and playing those of opponents without the app."""

from itertools import islice

from markupsafe import Markup

from fightcard.core.choices import Choice, Value
from fightcard.core.protocol import Offer, Seat
from fightcard.errors import Refusal
from fightcard.rulesets.facility.pasted_tags import record_tag
from fightcard.rulesets.facility.rules import Facility
from fightcard.rulesets.facility.state import State
from fightcard.rulesets.facility.tags import tags_of
from fightcard.table import undo_memory
from fightcard_web.by_post.handing import hand_over
from fightcard_web.fight.moves import move, show_result
from fightcard_web.seam.post_custom import PostCustom
from fightcard_web.shell.app import App
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action
from fightcard_web.systems.facility.view import FacilityView


class Tags(PostCustom[Facility, State]):
    reply = "link or tag"

    def tags(self, view: FacilityView) -> list[str]:
        ours = _ours(view)
        return [
            f"[{view.names[seat]}. {tag[1:]}" if len(ours) > 1 else tag
            for seat, tags in ours.items()
            for tag in tags
        ]

    def takes_reply(self, view: FacilityView, text: str) -> bool:
        writers = _writers(view)
        if len(writers) != 1:
            return False
        # The clipboard may well still hold the tag that was copied here.
        if any(tag in text for tags in _ours(view).values() for tag in tags):
            raise Refusal("That holds your own tag. If theirs is the same, use “Paste a tag”.")
        record_tag(view.table, writers[0], text)
        return True

    def tools(self, view: FacilityView) -> Markup:
        if view.table.private.plays == ():
            return NOTHING
        writers = _writers(view)
        writer = _writer(view) if writers else None
        aims = view.rules.rulings.mode == "rounds"
        enemies = view.rules.enemies(view.state, writer) if aims and writer is not None else ()
        decisions = [
            (offer.seat, choice, _decision(view, offer.seat, choice))
            for offer in _theirs(view)
            if not offer.early_roll
            for choice in offer.choices()
        ]
        template = "systems/facility/tags.html"
        return macro(template, "tools", view, _ours(view), writers, writer, enemies, decisions)


def _ours(view: FacilityView) -> dict[Seat, list[str]]:
    seats = range(len(view.names)) if view.fight.ending else view.state.standing
    return {seat: tags for seat in seats if view.plays(seat) and (tags := _to_post(view, seat))}


def _to_post(view: FacilityView, seat: Seat) -> list[str]:
    """The latest tag, after the one before if this turn closed one round and opened the next."""
    latest = list(islice(tags_of(view.fight, seat), 2))
    if not (view.table.by_post and latest and latest[-1][0] > view.table.private.turn_start):
        del latest[1:]
    return [tag for _, tag in reversed(latest)]


def _theirs(view: FacilityView) -> list[Offer]:
    return [offer for offer in view.now.to_pick if not view.table.plays(offer.seat)]


def _writers(view: FacilityView) -> list[Seat]:
    """Those whose tag may be pasted now."""
    offers = _theirs(view) if view.table.by_post else view.now.to_pick
    return [offer.seat for offer in offers if offer.early_roll]


def _writer(view: FacilityView) -> Seat:
    writers, chosen = _writers(view), view.form.number("writer", -1)
    return chosen if chosen in writers else next(reversed(writers), 0)


def _decision(view: FacilityView, seat: Seat, choice: Choice) -> str:
    forced = f", forcing {choice['stat']}" if choice.action == "press" and choice["stat"] else ""
    return f"{view.names[seat]} {view.rules.describe(view.state, seat, choice)}{forced}"


@move
def read_tag(view: FacilityView, /) -> None:
    target = view.form.number("tag_target", -1)
    record_tag(view.table, _writer(view), view.form.text("tag"), None if target < 0 else target)
    show_result(view)


@move
def relay(view: FacilityView, /, seat: Seat, action: str, **args: Value) -> None:
    """Enter a decision that an opponent gave in words."""
    choice = Choice.of(action, **args)
    view.table.record(undo_memory.pick_event(view.table.private, view.now, seat, choice))
    show_result(view)


@action
def copy_tag(app: App, seat: Seat) -> None:
    view = FacilityView.of(app, app.route_args[0])
    view.table.private.unsent = False
    app.repository.save_table(view.id, view.table)
    hand_over(app, "\n".join(_to_post(view, seat)), f"tag-{seat}")
