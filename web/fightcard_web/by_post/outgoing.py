"""What leaves this device for a fight: its link, or a post that ends with the link.

While the GM hides anything or hosts a game night, that is what players may see, unless the
whole fight is asked for.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from fightcard.errors import Refusal
from fightcard.links import poster
from fightcard.links.fights import LinkedFight, encode_linked_fight, tail
from fightcard.table.briefing import Briefing
from fightcard.text.markup import LONGEST_IN_CHAT, unpinged
from fightcard.text.posts import Closing, fits, latest_turn, write_post, write_turn
from fightcard_web.saved.series import leaves_wounds
from fightcard_web.seam.manifest import screens_of, tracker_of
from fightcard_web.seam.view import View
from fightcard_web.sharing.landing import link_to

FOR_A_GM = "gm"
"""Ends the route of the Send screen that gives the whole of a fight that `is_the_gms`."""


@dataclass(frozen=True, slots=True)
class Post:
    text: str
    shortened: bool = False
    """Whether the post's link leaves out the narration, so that the post fits."""
    too_long: bool = False


@dataclass(frozen=True)
class Outgoing(ABC):
    view: View

    @abstractmethod
    def link(
        self, *, narration: bool = True, with_poster: bool = True, with_ids: bool = True
    ) -> str:
        """The fight's link. It is empty if the fight is past a link's limits."""

    @abstractmethod
    def _written(self, format_name: str, url: str, *, whole: bool) -> str: ...

    def post(self, format_name: str, *, whole: bool = False, narration: bool = True) -> Post:
        """Write a post. To fit, its link drops the poster, the narration and last the ids."""
        full = ""
        for lost in range(4):
            narrated = narration and lost < 2
            url = self.link(narration=narrated, with_poster=lost < 1, with_ids=lost < 3)
            text = unpinged(self._written(format_name, url, whole=whole))
            if url and fits(text, format_name):
                return Post(text, shortened=narrated != narration)
            full = full or text
        return Post(full, too_long=not fits(full, format_name))

    def unabridged(self, format_name: str, *, whole: bool, narration: bool) -> str:
        return unpinged(self._written(format_name, self.link(narration=narration), whole=whole))


class WholeFight(Outgoing):
    def link(
        self, *, narration: bool = True, with_poster: bool = True, with_ids: bool = True
    ) -> str:
        view = self.view
        wounds = leaves_wounds(view.app.repository, view.id)
        briefing = Briefing.of(view.table, leaves_wounds=wounds)
        if not with_ids:
            briefing = briefing.model_copy(update={"characters": {}})
        try:
            code = encode_linked_fight(LinkedFight(view.fight, briefing), narration=narration)
        except Refusal:
            return ""
        link, end = link_to(view.app, code), tail(briefing)
        if briefing.characters and not is_sendable(link + end):
            nameless = self.link(narration=narration, with_poster=False, with_ids=False)
            return nameless if is_sendable(nameless) else link + end
        longer = poster.attach(link, poster.of_fight(view.fight)) if with_poster else link
        return (longer if is_sendable(longer + end) else link) + end

    def _written(self, format_name: str, url: str, *, whole: bool) -> str:
        view, system = self.view, screens_of(self.view.system).by_post
        fight, table = view.fight, view.table
        tags, start = system.tags(view), table.outbox.turn_start
        if whole or not table.played_here or 0 < start == len(fight.events):
            return write_post(fight, format_name, 0 if whole else latest_turn(fight), url, tags)
        writers = list(filter(table.plays, range(len(view.names))))
        closing = Closing(url, tags, system.reminders(view))
        return write_turn(fight, format_name, start, writers, closing)


class ForPlayers(Outgoing):
    """Most fights hide nothing, so the filter is loaded only here."""

    def link(
        self, *, narration: bool = True, with_poster: bool = True, with_ids: bool = True
    ) -> str:
        from fightcard.links.views import encode_view
        from fightcard.table.players.view import players_view

        seen = players_view(self.view.table, tracker_of(self.view.system).corners(self.view))
        brief = seen if narration else seen.model_copy(update={"told": ()})
        return link_to(self.view.app, encode_view(brief))

    def _written(self, format_name: str, url: str, *, whole: bool) -> str:
        from fightcard.table.players.post import write_players_post

        corners = tracker_of(self.view.system).corners(self.view)
        since = 1 if whole else None
        return write_players_post(self.view.table, corners, format_name, Closing(url), since=since)


def is_the_gms(view: View) -> bool:
    """Whether players must not have the whole fight: to read what is hidden, or to fork it."""
    return view.table.hides_anything or view.table.night is not None


def outgoing(view: View) -> Outgoing:
    """Every way out of a fight comes through here."""
    is_for_a_gm = view.app.route == f"#/share/{view.id}/{FOR_A_GM}"
    return ForPlayers(view) if is_the_gms(view) and not is_for_a_gm else WholeFight(view)


def is_sendable(link: str) -> bool:
    """Whether there is a link, and chat apps and forums will take it whole."""
    return 0 < len(link) <= LONGEST_IN_CHAT
