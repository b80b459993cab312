"""Working out what a pasted text, a file or a scanned code is. Nothing here changes anything."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from fightcard.errors import Refusal
from fightcard.links.encoding import envelope
from fightcard.links.encoding.frames import is_frame
from fightcard.links.kinds import Kind
from fightcard.text.pasted.rows import LINK_LABEL
from fightcard_web.by_post import pasting
from fightcard_web.by_post.receiving import fight_caption
from fightcard_web.receive import files
from fightcard_web.receive.kinds import landing_of
from fightcard_web.seam.view import View
from fightcard_web.sharing.landing import Caption
from fightcard_web.shell.app import App

MOST_LISTED = 20
"""The most links that are listed from a page, counted from its end."""
_MOST_FIGHTS_OFFERED = 5
_JSON = re.compile(r"\s*(?:```\w*\s*)?(?:(?://|#)[^\n]*\n\s*)*(?:\{|\[\s*\{)")
_TELLING_KEYS = re.compile(r"""\b(fighters|fightcard|edition)["'”’]?\s*:""")
_UNKNOWN = (
    "Fightcard finds nothing here that it can read: no link, post with a roll, character sheets "
    "or backup."
)
_A_FRAME = "This is one QR code of a set. Tap “Scan a code”, and Fightcard will gather them all."


@dataclass(frozen=True, slots=True)
class Source:
    """Something that was pasted or scanned, or a file."""

    text: str
    """The text that was pasted or opened. It is empty for a workbook."""
    name: str | None = None
    """The file's name, or None for a paste."""
    file: bytes = b""

    @property
    def data(self) -> bytes | str:
        """A paste stays text, which its reader can take without loading a decoder."""
        return self.file or self.text


@dataclass(frozen=True, slots=True)
class Finding:
    key: str
    """A link's letter, `reply`, `sheets`, `records` or `match-up`."""
    caption: Caption
    open: Callable[[], None]
    shows_first: bool = True
    """Whether the finding's own screen shows it before anything is saved."""
    links: int = 0
    """How many links it stands for."""
    is_awaited: bool = False
    """Whether the finding belongs to the fight that the player came from."""


@dataclass(frozen=True, slots=True)
class Findings:
    found: list[Finding]
    """The likeliest to be meant comes first."""
    faults: list[str]
    unlisted: int = 0
    last_resort: Finding | None = None
    """A table with no known heading can still have its columns matched by hand."""


def findings(app: App, source: Source, fight: View | None = None) -> Findings:
    """`fight` is the one whose reply is awaited, if the player came from it."""
    text, ending = source.text, (source.name or "").lower().rpartition(".")[2]
    caption = Caption("Characters", "A table or stat blocks")
    read = partial(files.open_sheets, app, source.data, source.name)
    sheets = Finding("sheets", caption, read)
    # A file's own reader can name its fault, however broken it is.
    if _JSON.match(text) or ending == "json":
        return Findings(list(_in_json(app, source)), [])
    if files.is_workbook(source.file) or ending in ("csv", "tsv"):
        return Findings([sheets], [])
    if is_frame(text):
        return Findings([], [_A_FRAME])
    try:
        it = _in_messages(app, text, fight)
    except Refusal as refusal:
        return Findings([], [str(refusal)])
    if it.found or it.faults:
        return it
    if LINK_LABEL not in text and files.holds_sheets(text):
        return Findings([sheets], [])
    if envelope.looks_shortened(text):
        return Findings([], [str(envelope.shortened())])
    return Findings([], [_UNKNOWN], last_resort=sheets)


def _in_messages(app: App, text: str, fight: View | None) -> Findings:
    """The links in a text, after any post in it that is to be read by its tag."""
    search = envelope.search(text)
    if moves := _moves(app, text, search.routes, fight):
        return Findings([moves], [])
    subjects, faults = _by_subject(_without_others_moves(search.routes))
    links = []
    for routes in subjects[:MOST_LISTED]:
        try:
            links.append(_link(app, routes, fight))
        except Refusal as refusal:
            faults.append(str(refusal))
    try:
        replies = list(_replies(app, text, fight))
    except Refusal as refusal:
        replies, faults = [], [*faults, str(refusal)]
    else:
        # A post that is to be read has no broken link of its own, though it may quote one.
        faults += [str(search.fault)] if search.fault and not replies else []
    found = [*replies, *sorted(links, key=lambda it: not it.is_awaited)]
    return Findings(found, list(dict.fromkeys(faults)), len(subjects[MOST_LISTED:]))


def _moves(app: App, text: str, routes: list[str], fight: View | None) -> Finding | None:
    """The host of a game night takes a whole chat at once, whatever else is in it."""
    is_awaited = bool(fight and fight.table.night)
    if not (is_awaited or any(route[2] in (Kind.MOVE, Kind.HOSTED_VIEW) for route in routes)):
        return None
    from fightcard_web.night.host import inbox

    if view := inbox.taker_of(app, text, routes, fight if is_awaited else None):
        caption = fight_caption(view.fight, "Check them, and play them", "Moves for")
        read = partial(inbox.open_text, view, text)
        return Finding(Kind.MOVE, caption, read, is_awaited=bool(fight and fight.id == view.id))
    return None


def _without_others_moves(routes: list[str]) -> list[str]:
    """A player who pastes the group's chat wants the GM's view, and can read no move."""
    has_view = any(route[2] == Kind.HOSTED_VIEW for route in routes)
    return [route for route in routes if not (has_view and route[2] == Kind.MOVE)]


def _in_json(app: App, source: Source) -> Iterator[Finding]:
    text = source.text.lower()
    keys = set(_TELLING_KEYS.findall(text))
    is_match_up = "fighters" in keys and "fightcard" not in keys
    if is_match_up:
        caption = Caption("Match-up", "Study it in the lab")
        yield Finding("match-up", caption, partial(files.open_match_up, app, source.data))
    if not is_match_up or "edition" in keys:
        caption = Caption("File", "Its edition" if is_match_up else "A backup or an export")
        yield Finding("records", caption, partial(files.open_records, app, source.data))


def _by_subject(routes: list[str]) -> tuple[list[list[str]], list[str]]:
    """The subject whose link comes last is first. Also the reasons for any that were refused."""
    subjects: dict[tuple[str, str], list[str]] = {}
    faults = []
    for route in routes:
        try:
            key = (route[:3], landing_of(route).subject(route))
        except Refusal as refusal:
            faults.append(str(refusal))
        else:
            subjects[key] = [*subjects.pop(key, []), route]
    return list(reversed(subjects.values())), faults


def _link(app: App, routes: list[str], fight: View | None) -> Finding:
    landing = landing_of(routes[-1])
    caption = landing.caption(app, landing.decode(landing.choose(routes)))
    open_all = partial(landing.open_all, app, routes)
    is_awaited = fight is not None and landing.subject(routes[-1]) == fight.fight.header.id
    shows_first = not landing.saves_on_arrival
    return Finding(routes[-1][2], caption, open_all, shows_first, len(routes), is_awaited)


def _replies(app: App, text: str, fight: View | None) -> Iterator[Finding]:
    """A post by somebody who plays without the app, for each fight that could take it."""
    for view in [fight] if fight else _running(app) if pasting.could_be_reply(text) else []:
        if view.table.night:
            yield from filter(None, [_moves(app, text, [], view)])
        elif post := pasting.post_to_read(view, text):
            caption = fight_caption(view.fight, "Read it as the next post", "A post for")
            read = partial(pasting.read_post, view, post)
            yield Finding("reply", caption, read, is_awaited=view is fight)


def _running(app: App) -> list[View]:
    views = []
    for summary in app.repository.fights():
        if not summary.finished and pasting.reads_posts(summary.system):
            with suppress(Refusal):
                views.append(View.of(app, summary.id))
        if len(views) == _MOST_FIGHTS_OFFERED:
            break
    return views
