"""A pasted post, parted into what is new in it and what only repeats the thread."""

import re
from collections.abc import Collection
from itertools import islice

from fightcard.core.protocol import Seat
from fightcard.errors import Refusal
from fightcard.fight.events import Narrated
from fightcard.fight.fight import Fight
from fightcard.rulesets.facility.replies import last_round
from fightcard.rulesets.facility.replies.fields import Tag
from fightcard.rulesets.facility.replies.finding import MAX_POST, post_of
from fightcard.rulesets.facility.replies.plain_text import plain
from fightcard.rulesets.facility.replies.rollers import Expected, read_die
from fightcard.rulesets.facility.rules import Facility
from fightcard.rulesets.facility.state import Phase, State
from fightcard.rulesets.facility.tags import facts_of_round, moves_of, tags_of
from fightcard.text.quoting import own_words

_NO_TAG = Tag(spans=(), outcome="", stats=(), unknown=(), ratings=(), roll="", target="")
_TAGS_IN_A_POST = 2
_RECENT_EVENTS = 200
_OPENING = 500
"""Two stories that start alike for this long are one."""


class Reply:
    def __init__(
        self, fight: Fight[Facility, State], seat: Seat, text: str, ours: Collection[Seat]
    ) -> None:
        """`ours` are the fighters whose tags were written on this device."""
        if len(text) > MAX_POST:
            raise Refusal(f"That post is over {MAX_POST:,} characters long. Paste only its tag.")
        self.seat, self._fight = seat, fight
        self.post = post_of(own_words(text), fight.rules.stat_names[seat])
        self.warnings: list[str] = []
        self.notes: list[str] = []

        # A quote that was copied from the page has no marks, but it ends with a tag that we know.
        others, tags = self._others_tags(), self.post.tags
        echoes = [tag for tag in tags if self._wording(tag) in others or self._is_old(tag)]
        if len(echoes) == len(tags):
            echoes = echoes[:-1]
        self.tags = [tag for tag in tags if tag not in echoes] or [_NO_TAG]
        self.story = self._story(echoes)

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
            self.story = ""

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
        """By their wording, with the fighter's name in front and without."""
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
            if getattr(event, "seat", None) == self.seat
        ]
        opening = _words(self.story)[:_OPENING]
        for event in reversed(theirs):
            if isinstance(event, Narrated) and _words(event.text)[:_OPENING] == opening:
                return True
            if as_their_last_word and not isinstance(event, Narrated):
                break
        return False

    def _story(self, echoes: list[Tag]) -> str:
        spans = [span for tag in self.post.tags for span in tag.spans]
        first = min((start for tag in self.tags for start, _ in tag.spans), default=0)
        quoted = [end for tag in echoes for _, end in tag.spans if end <= first]
        story = self.post.plain.without([*spans, *([(0, max(quoted))] if quoted else [])])
        rows = story.split("\n")
        # What introduced the tag goes with it: a rule, "OOC:", an empty spoiler.
        while spans and rows and re.fullmatch(r"[-=:\s]*(?:\[?/?ooc\]?:?)?", plain(rows[-1])[:200]):
            rows.pop()
        return "\n".join(rows).strip()


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text))
