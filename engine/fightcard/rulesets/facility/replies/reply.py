"""A pasted post, parted into what is new in it and what only repeats the thread."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from fightcard.core.protocol import Seat
from fightcard.core.typed.pieces import Overlay, Piece, Use
from fightcard.errors import Refusal
from fightcard.fight.events import Ended, Narrated
from fightcard.fight.fight import Fight
from fightcard.rulesets.facility.play.state import Phase, State
from fightcard.rulesets.facility.replies import last_round
from fightcard.rulesets.facility.replies.overlays import ANOTHER_ROLL, Marked, Role, overlay_of
from fightcard.rulesets.facility.replies.parsing.fields import Tag
from fightcard.rulesets.facility.replies.parsing.finding import MAX_POST, Writer, overlap, post_of
from fightcard.rulesets.facility.replies.parsing.ownership import is_a_rollers_line
from fightcard.rulesets.facility.replies.parsing.plain_text import Span, plain
from fightcard.rulesets.facility.replies.parsing.rollers import Expected, read_die
from fightcard.rulesets.facility.rules import Facility
from fightcard.rulesets.facility.tags import facts_of_round, moves_of, tags_of
from fightcard.text.pasted.own_words import others_words
from fightcard.text.pasted.quotes import QUOTE, Earlier
from fightcard.text.pasted.rows import blanked, with_line_feeds

_NO_TAG = Tag(spans=(), outcome="", stats=(), unknown=(), ratings=(), roll="", target="")
_LINE = re.compile(r"\S[^\n]*")
_PARTING = re.compile(r"[-=:\s]*(?:\[?/?ooc\]?:?)? ?")
_TAGS_IN_A_POST = 2
_RECENT_EVENTS = 200
_OPENING = 500
"""Two stories that start alike for this long are one."""


class Reply:
    def __init__(
        self,
        fight: Fight[Facility, State],
        seat: Seat,
        text: str,
        ours: Collection[Seat],
        roles: Mapping[Span, str],
    ) -> None:
        """`ours` are the fighters whose tags were written on this device."""
        if len(text) > MAX_POST:
            raise Refusal(f"That post is over {MAX_POST:,} characters long. Paste only its tag.")
        self.seat, self._fight, self._text = seat, fight, with_line_feeds(text)
        self.warnings: list[str] = []
        self.notes: list[str] = []
        told = {it: tuple(span for span in roles if roles[span] == it) for it in Role}
        self._claimed = [*told[Role.STORY], *told[Role.MOVE]]
        self._set_aside = [Piece(*it, role=Role.NOTHING) for it in told[Role.NOTHING]] + [
            replace(piece, role=Role.NOTHING)
            for piece in others_words(self._text, self._earlier())
            if not any(overlap((piece.start, piece.end), it) for it in roles)
        ]
        names = [plain(it) for it in fight.names]
        writer_of_post = Writer(
            fight.rules.stat_names[seat], names[seat], (*names[:seat], *names[seat + 1 :])
        )
        own = blanked(self._text, self._set_aside)
        self.post = post_of(own, writer_of_post, told[Role.STORY], told[Role.MOVE])
        self._no_story: list[Marked] = []
        """Spans of the plain text besides the tags, each with what became of it."""

        # A quote that was copied from the page has no marks, but it ends with a tag that we know.
        others, tags = self._others_tags(), self.post.tags
        echoes = [tag for tag in tags if self._wording(tag) in others or self._is_old(tag)]
        if len(echoes) == len(tags):
            echoes = echoes[:-1]
        echoes = [it for it in echoes if not any(map(self._is_claimed, it.spans))]
        self.tags = [tag for tag in tags if tag not in echoes] or [_NO_TAG]
        self._set_quote_aside(echoes)
        for start, end in self.post.spoken_of:
            if is_a_rollers_line(self.post.plain.text, start, end):
                self._leave_out((start, end), ANOTHER_ROLL)
        self._set_ends_aside()

        writer = others.get(self._wording(tags[0])) if len(tags) == 1 else None
        if writer is not None and writer in ours:
            name = fight.rules.names[writer]
            self.warnings.append(
                f"That is your own tag for {name}, unless theirs is the very same."
            )
        elif self._is_old(self.tags[0]):
            self._warn_of_a_repeat()
        # A post that had to wait for someone's decision is pasted twice.
        if self._was_told(as_their_last_word=not echoes):
            self._leave_out((0, len(self.post.plain.text)), "told already")

    @property
    def story(self) -> str:
        return self.post.plain.without(self._outside_the_story)

    @property
    def _tag_spans(self) -> list[Span]:
        return [span for tag in self.post.tags for span in tag.spans]

    @property
    def _outside_the_story(self) -> list[Span]:
        return [*self._tag_spans, *(span for span, _, _ in self._no_story)]

    def take_as_decision(self, spans: Iterable[Span]) -> None:
        self._no_story += [(it, Use.VALUE, "Decision") for it in spans if not self._is_claimed(it)]

    def is_mere_talk(self, tag: Tag, face: int) -> bool:
        """Whether its roll is mentioned in passing, as in "Bob rolled a 5, ouch"."""
        name, seats = plain(self._fight.names[self.seat]), range(len(self._fight.names))
        words = tag.chatter.split()
        if not words or any(map(self._is_claimed, tag.spans)):
            return False
        if all(it == "ooc" or (len(it) > 2 and it in name) for it in words):
            return False
        # One word may be the writer's name on the forum, unless the die is an opponent's.
        moves = (moves_of(self._fight, it) for it in seats if it != self.seat)
        theirs = {it.die for each in moves for it in islice(each, _TAGS_IN_A_POST)}
        return len(words) > 1 or face in theirs

    def overlay(self, played: Collection[Tag]) -> Overlay:
        """What became of each piece of the post, if these of its tags are played."""
        return overlay_of(self._text, self.post, played, self._set_aside, self._no_story)

    @property
    def has_tag(self) -> bool:
        return self.tags != [_NO_TAG]

    def text_of(self, tag: Tag) -> str:
        return " ".join(" ".join(self.post.plain.text[slice(*span)] for span in tag.spans).split())

    def fighter_named(self, written: str) -> Seat | None:
        """The fighter whose name a plain text begins with, or whom it names in part."""
        names = [_words(plain(name)) or plain(name) for name in self._fight.names]
        text = _words(written) or written.strip(" .;)]}")
        # The longest name first, so that Dan 2 is not taken for Dan.
        for seat in sorted(range(len(names)), key=lambda seat: -len(names[seat])):
            if names[seat] and f"{text} ".startswith(f"{names[seat]} "):
                return seat
        alike = [seat for seat, name in enumerate(names) if len(text) > 2 and text in name]
        return alike[0] if len(alike) == 1 else None

    def _wording(self, tag: Tag) -> str:
        return _words(self.text_of(tag))

    def _others_tags(self) -> dict[str, Seat]:
        """Whose each of the other fighters' tags is, by its wording with and without their name."""
        return {
            _words(plain(written)): seat
            for seat, name in enumerate(self._fight.names)
            if seat != self.seat
            for _, tag in islice(tags_of(self._fight, seat), _TAGS_IN_A_POST)
            for written in (tag, f"{name} {tag}")
        }

    def _is_old(self, tag: Tag) -> bool:
        """Whether it gives the writer's last move again, without an up-to-date last round."""
        fight, now = self._fight, self._fight.now
        move = next(moves_of(fight, self.seat), None)
        if move is None or set(move.stats) != set(tag.stats):
            return False
        edition = fight.rules.edition
        expected = Expected(edition.die, move.rating, move.bonus, edition.outwit_bonus)
        if read_die(tag.roll, expected).face != move.die:
            return False
        rolled = now.round - (now.state.phase in (Phase.ATTACK, Phase.ROLL))
        facts = facts_of_round(fight.moments, rolled)
        is_wrong = any(last_round.wrong_scores(facts, self.seat, tag.outcome))
        return is_wrong or not last_round.is_told(tag.outcome)

    def _warn_of_a_repeat(self) -> None:
        name = self._fight.rules.names[self.seat]
        if self.story and not self._was_told() and not last_round.is_told(self.tags[0].outcome):
            self.notes.append(f"The stat and the die are the same as in {name}’s last post.")
        else:
            self.warnings.append(f"That looks like {name}’s last tag again, and not a new one.")

    def _was_told(self, *, as_their_last_word: bool = False) -> bool:
        theirs = [
            event
            for event in self._fight.events[-_RECENT_EVENTS:]
            if not isinstance(event, Ended) and event.seat == self.seat
        ]
        opening = _words(self.story)[:_OPENING]
        for event in reversed(theirs):
            if isinstance(event, Narrated) and _words(event.text)[:_OPENING] == opening:
                return True
            if as_their_last_word and not isinstance(event, Narrated):
                break
        return False

    def _earlier(self) -> Earlier:
        fight = self._fight
        told = [it for it in fight.events[-_RECENT_EVENTS:] if isinstance(it, Narrated)]
        tags = {
            seat: [tag for _, tag in islice(tags_of(fight, seat), _TAGS_IN_A_POST)]
            for seat in range(len(fight.names))
        }
        own = [*tags.pop(self.seat), *(it.text for it in told if it.seat == self.seat)]
        theirs = (f"{fight.names[seat]} {tag}" for seat in tags for tag in tags[seat])
        return Earlier.of((it.text for it in told if it.seat != self.seat), theirs, own)

    def _is_claimed(self, span: Span) -> bool:
        return any(overlap(span, self.post.plain.of_post(it)) for it in self._claimed)

    def _leave_out(self, span: Span, reason: str) -> None:
        """Each line of the span that is in the story, unless a person has said that it stays."""
        text, (start, end) = self.post.plain.text, span
        for first, last in [*sorted(self._tag_spans), (end, end)]:
            lines = (it.span() for it in _LINE.finditer(text, start, min(first, end)))
            self._no_story += [(it, Use.UNUSED, reason) for it in lines if not self._is_claimed(it)]
            start = max(start, last)

    def _set_quote_aside(self, echoes: Sequence[Tag]) -> None:
        first = min((start for tag in self.tags for start, _ in tag.spans), default=0)
        quoted = [end for tag in echoes for _, end in tag.spans if end <= first]
        self._leave_out((0, max(quoted, default=0)), QUOTE)

    def _set_ends_aside(self) -> None:
        """What only parted the tag from the story goes with it: a rule, or "OOC:"."""
        text = blanked(self.post.plain.text, [Piece(*it) for it in self._outside_the_story])
        lines = list(re.finditer(r"[^\s\0][^\n\0]*", text)) if self.post.tags else []
        for ends in (lines, reversed(lines)):
            for line in takewhile(lambda it: _PARTING.fullmatch(it[0][:200]), ends):
                self._leave_out(line.span(), "")


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text))
