"""Facility's tags: writing this side's, and taking those of opponents without the app."""

from collections.abc import Sequence
from itertools import islice
from typing import cast

from markupsafe import Markup

from fightcard.core.masking import UNSEEN
from fightcard.core.protocol import Seat
from fightcard.rulesets.facility.play.state import Phase, State
from fightcard.rulesets.facility.rules import Facility
from fightcard.rulesets.facility.tags import decision_due, example_tag, tags_of
from fightcard.table.by_post import Next
from fightcard.table.players.sight import masking_of
from fightcard.table.table import Table
from fightcard.text.markup import unpinged
from fightcard_web.by_post.sending import send_text
from fightcard_web.seam.forum_posts import ForumPosts, PlayedPost
from fightcard_web.shell.app import App
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action
from fightcard_web.systems.facility.view import FacilityView
from fightcard_web.systems.facility.writers import PASTED, writers

_SAY_WHICH = "Without the app, say which in your next tag."


class Tags(ForumPosts[Facility, State]):
    reply = "post"

    def tags(self, view: FacilityView) -> list[str]:
        ours = _ours(view)
        return [
            f"[{view.names[seat]}. {tag[1:]}" if len(ours) > 1 else tag
            for seat in ours
            for tag in _new_tags(view, seat)
        ]

    def reminders(self, view: FacilityView) -> list[str]:
        return _reminders(view)

    def thread_reminders(self, view: FacilityView) -> list[str]:
        """The decisions of those who write without the app."""
        table = view.table
        if view.state.phase is Phase.ATTACK or not table.night:
            return []
        rules = cast(Facility, masking_of(table).rules)
        theirs = (it for it in table.to_pick if it.seat in table.night.free)
        offers = (it for it in theirs if it.seat in table.fit_for_phones)
        told = (decision_due(rules, view.state, offer) for offer in offers)
        due = [text for text in told if UNSEEN not in text]
        return [*due, _SAY_WHICH] if due else []

    def awaits_post(self, view: FacilityView) -> bool:
        return bool(writers(view))

    def read_post(self, view: FacilityView, text: str) -> None:
        # Imported here and below, so that a fight without pasted tags never loads their reader.
        from fightcard_web.systems.facility import replies

        replies.begin(view, text)

    def writer_of(self, table: Table, seats: Sequence[Seat], text: str) -> Seat | None:
        from fightcard.rulesets.facility.replies.entering import likely_writer

        return likely_writer(table, seats, text)

    def play_post(self, table: Table, seat: Seat, text: str) -> PlayedPost:
        from fightcard_web.systems.facility.threads import play_post

        return play_post(table, seat, text)

    def reading(self, view: FacilityView) -> tuple[Markup, Markup] | None:
        if PASTED not in view.form.values or not writers(view):
            return None
        from fightcard_web.systems.facility import replies

        return replies.stage(view)

    def tools(self, view: FacilityView) -> Markup:
        if view.table.is_watching or PASTED in view.form.values:
            return NOTHING
        return macro(
            "systems/facility/tags.html",
            "tools",
            view,
            copies={seat: text for seat in _ours(view) if (text := _to_copy(view, seat))},
            may_paste=bool(writers(view)) and (view.table.by_post or not view.fight.ending),
            is_waiting=view.table.next is Next.WAIT,
            example=example_tag(view.rules.edition),
            is_deciding=bool(_decisions_due(view)),
        )


def _ours(view: FacilityView) -> list[Seat]:
    """The seats played here that have written a tag."""
    seats = range(len(view.names)) if view.fight.ending else view.state.standing
    return [seat for seat in seats if view.plays(seat) and any(tags_of(view.fight, seat))]


def _new_tags(view: FacilityView, seat: Seat) -> list[str]:
    """A fighter's latest tag or, by post, this turn's: two if it spanned two rounds."""
    most, sent = (2, view.table.outbox.turn_start) if view.table.by_post else (1, 0)
    return [tag for number, tag in islice(tags_of(view.fight, seat), most) if number > sent][::-1]


def _to_copy(view: FacilityView, seat: Seat) -> str:
    return unpinged("\n".join([*_reminders(view), *_new_tags(view, seat)]))


def _decisions_due(view: FacilityView) -> list[str]:
    if view.state.phase is Phase.ATTACK:
        return []
    theirs = (offer for offer in view.now.to_pick if not view.table.plays(offer.seat))
    return [decision_due(view.rules, view.state, offer) for offer in theirs]


def _reminders(view: FacilityView) -> list[str]:
    if due := _decisions_due(view):
        return [*due, _SAY_WHICH]
    if view.now.seals and view.now.to_pick:
        return ["Picks are secret. Without the app, give only your stat: the dice come afterwards."]
    return []


@action
def copy_tag(app: App, seat: Seat) -> None:
    view = FacilityView.of(app, app.route_args[0])
    send_text(view, _to_copy(view, seat), f"tag-{seat}")
