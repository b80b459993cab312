"""The posts in a pasted thread whose writers play without the app."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fightcard.core.models import MAX_NAME
from fightcard.core.protocol import Seat
from fightcard.links import Kind, mentions_code
from fightcard.night.host import playing, seats
from fightcard.table.table import Table
from fightcard.text.pasted.own_words import own_words
from fightcard.text.pasted.rows import tells_roll
from fightcard.text.pasted.threads import Post, split_thread
from fightcard_web.seam.manifest import screens_of
from fightcard_web.seam.view import View

_MOST_POSTS = 60


@dataclass(slots=True)
class Entered:
    """What came of one post."""

    post: Post
    seat: Seat | None
    told: list[str] = field(default_factory=list)
    story: str = ""
    problem: str = ""
    """Why some of it could not be played."""
    is_done: bool = False


def posts_in(view: View, text: str) -> list[Post]:
    """The posts since the host's own last one that have no link, and may hold a move."""
    if not screens_of(view.system).by_post.awaits_post(view):
        return []
    authors, found = seats.night_of(view.table).authors, list[Post]()
    is_deciding = view.now.topic not in ("", view.fight.moments[0].topic)
    for post in split_thread(text)[-_MOST_POSTS:]:
        own = own_words(post.text)
        if mentions_code(own, Kind.HOSTED_VIEW):
            found.clear()
        elif not mentions_code(own, Kind.MOVE):
            may_decide = is_deciding and _seat_named(view.table, authors.get(post.author, ""))
            found += [post] if tells_roll(own) or may_decide else []
    return found


def writers(table: Table) -> list[Seat]:
    """The fighters who are neither on a phone nor a bot. The free ones are likelier."""
    away = {*table.phone_seats, *table.bots}
    here = [seat for seat in range(len(table.fight.names)) if seat not in away]
    return sorted(here, key=lambda seat: seat not in seats.night_of(table).free)


def enter(table: Table, posts: Sequence[Post], chosen: Mapping[int, Seat]) -> list[Entered]:
    """Play all that is beyond doubt. `chosen` has the host's word on a post's fighter, by place.

    A post may have to wait for a later one's decision, so they are tried until none gets further.
    """
    system = screens_of(table.fight.header.system).by_post
    rows = [Entered(it, chosen.get(place, _writer(table, it))) for place, it in enumerate(posts)]
    for _ in rows:
        length = len(table.fight.events)
        for row in rows:
            if row.seat is None or row.is_done:
                continue
            with table.one_action():
                played = system.play_post(table, row.seat, row.post.text)
            row.told += played.told
            row.story, row.problem = row.story or played.story, played.problem
            row.is_done = not played.problem
            if played.told and row.post.author:
                authors = seats.night_of(table).authors
                authors[row.post.author[:MAX_NAME]] = table.fight.names[row.seat]
            playing.follow(table)
        if len(table.fight.events) == length:
            break
    return rows


def _writer(table: Table, post: Post) -> Seat | None:
    """Whoever its author played before, or is named after, or else whoever its tag points to."""
    night, here = seats.night_of(table), writers(table)
    for seat in _seat_named(table, night.authors.get(post.author, post.author)):
        return seat
    free = [seat for seat in here if seat in night.free]
    return screens_of(table.fight.header.system).by_post.writer_of(table, free or here, post.text)


def _seat_named(table: Table, name: str) -> list[Seat]:
    return [it for it in writers(table) if table.fight.names[it].casefold() == name.casefold()]
