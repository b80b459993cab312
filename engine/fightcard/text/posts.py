"""A fight, or its latest turn, as a forum post that reads well without its link."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import quote

from fightcard.core import registry
from fightcard.core.dice import Pool, Total
from fightcard.core.facts import listed
from fightcard.core.protocol import Choose, Seat
from fightcard.core.typed.notation import Dice
from fightcard.fight.events import Picked, Rolled
from fightcard.fight.fight import Fight
from fightcard.text.markup import FORMATS, Markup
from fightcard.text.pasted.rows import LINK_LABEL
from fightcard.text.prose import prose_lines
from fightcard.text.transcript import Line, lines, round_title, score_text, status

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_DUEL = 2


@dataclass(frozen=True, slots=True)
class Closing:
    """What a post ends with."""

    url: str = ""
    tags: Sequence[str] = ()
    """Lines in square brackets, which keep their brackets in every format."""
    reminders: Sequence[str] = ()


def write_post(
    fight: Fight, format_name: str = "text", start: int = 0, url: str = "", tags: Sequence[str] = ()
) -> str:
    """Tell everybody's events from `start` on, with each piece of narration in its place."""
    post = _Post(fight, FORMATS[format_name])
    return post.joined(
        post.title(),
        *post.rounds(lines(fight, start)),
        post.paragraph([*post.standing(), *post.next_up()]),
        *post.closing(Closing(url, tags)),
    )


def write_turn(
    fight: Fight, format_name: str, start: int, writers: Collection[Seat], closing: Closing
) -> str:
    """One writer's post: their prose, then what the others have yet to hear, from `start` on."""
    post = _Post(fight, FORMATS[format_name])
    told = [line for line in lines(fight, start) if _is_news(fight, line, writers)]
    story = [line.text for line in told if line.kind == "narration"]
    account = [
        line
        for line in told
        if line.kind != "narration" and not (closing.tags and _is_in_a_tag(fight, line))
    ]
    has_changed = any(line.kind in ("fact", "ending") for line in account)
    return post.joined(
        *post.prose("\n\n".join(story)),
        post.title() if start == 0 else "",
        *post.rounds(account),
        post.paragraph([*(post.standing() if has_changed else ()), *post.next_up()]),
        *post.closing(closing),
    )


def latest_turn(fight: Fight) -> int:
    """How many events came before the last turn that was played out."""
    ends = (n for n in range(len(fight.events), 0, -1) if _ends_a_turn(fight, n))
    next(ends, 0)
    return next(ends, 0)


def fits(post: str, format_name: str) -> bool:
    limit = FORMATS[format_name].limit
    return limit is None or len(post.encode("utf-16-le")) // 2 <= limit


def versus(names: Sequence[str]) -> str:
    return " v ".join(names) if len(names) == _DUEL else listed(names)


def _ends_a_turn(fight: Fight, length: int) -> bool:
    before, after = fight.moments[length - 1], fight.moments[length]
    opening, question = fight.moments[0].question, after.question
    # Where fighters act one at a time, a turn is over when the opening question comes round again.
    if isinstance(question, Choose) and isinstance(opening, Choose) and question.any_one:
        return bool(after.facts) and question.topic == opening.topic
    return after.round != before.round


def _is_news(fight: Fight, line: Line, writers: Collection[Seat]) -> bool:
    """The others know what they wrote and rolled, but not what a seal gave them."""
    event = fight.events[line.number - 1]
    return line.seat in (None, *writers) or (isinstance(event, Rolled) and event.source == "sealed")


def _is_in_a_tag(fight: Fight, line: Line) -> bool:
    """A tag gives the round's pick and its die, but not that either replaced an undone one."""
    event, asked = fight.events[line.number - 1], fight.moments[line.number - 1].question
    if line.seat is None or not isinstance(event, Picked | Rolled) or event.changed:
        return False
    if isinstance(event, Rolled):
        return event.source != "sealed"
    offer = asked.offer(event.seat) if isinstance(asked, Choose) else None
    return bool(offer and offer.early_roll)


class Blocks:
    """The parts of any post, in one format."""

    def __init__(self, markup: Markup) -> None:
        self.markup = markup

    def plain(self, text: str) -> str:
        return self.markup.escape(_CONTROLS.sub(" ", text))

    def bold(self, text: str) -> str:
        return self.markup.bold.format(self.plain(text))

    def paragraph(self, rows: Iterable[str]) -> str:
        text = self.markup.line_break.join(rows)
        return text and self.markup.paragraph.format(text)

    def joined(self, *blocks: str) -> str:
        return self.markup.paragraph_break.join(filter(None, blocks))

    def prose(self, text: str) -> Iterator[str]:
        for is_filled, rows in groupby(prose_lines(text, self.markup), key=bool):
            if is_filled:
                yield self.paragraph(rows)

    def item(self, text: str) -> str:
        return self.markup.item.format(text)

    def closing(self, closing: Closing) -> Iterator[str]:
        yield self.paragraph(map(self.plain, closing.reminders))
        yield self.paragraph(f"[{self.plain(tag[1:-1])}]" for tag in closing.tags)
        if closing.url:
            address = self.markup.address(quote(closing.url, safe=":/#%?=&~+,;@"))
            yield self.paragraph([f"{LINK_LABEL}: {address}"])


class _Post(Blocks):
    def __init__(self, fight: Fight, markup: Markup) -> None:
        super().__init__(markup)
        self.fight = fight
        self.names = fight.rules.names

    def title(self) -> str:
        system = registry.listing(self.fight.header.system).title
        return self.paragraph([self.bold(f"{versus(self.names)} ({system})")])

    def rounds(self, told: Iterable[Line]) -> Iterator[str]:
        for number, of_round in groupby(told, key=lambda line: line.round):
            heading = [self.bold(round_title(self.fight, number))]
            for is_story, run in groupby(of_round, key=lambda line: line.kind == "narration"):
                if not is_story:
                    yield self.paragraph([*heading, *map(self._row, run)])
                else:
                    yield from [self.paragraph(heading)] if heading else []
                    yield from map(self._story, run)
                heading = []

    def standing(self) -> Iterator[str]:
        yield self.bold("Standing")
        for seat, name in enumerate(self.names):
            yield self.item(self.plain(f"{name}: {score_text(self.fight, seat)}"))

    def next_up(self) -> Iterator[str]:
        if not self.fight.ending:
            whose_move = status(self.fight.now, self.names)
            yield self.item(self.bold(f"Next: {whose_move}."))

    def _row(self, line: Line) -> str:
        text = self.bold(line.text) if line.kind == "ending" else self.plain(line.text)
        if line.seat is not None and line.dice:
            pool = self.fight.moments[line.number - 1].pool(line.seat)
            text += self._dice(line, pool) if pool else ""
        if line.remark:
            text += " " + self.markup.italic.format(f"({line.remark})")
        return self.item(text)

    def _dice(self, line: Line, pool: Pool) -> str:
        faces = [die.face for die in line.dice]
        if isinstance(pool.scoring, Total):
            dice, total = Dice(pool.dice, pool.scoring.start), pool.score(faces)
            sum_up = f" = {total}" if [total] != faces else ""
            return f" ({dice}): {' '.join(map(str, faces))}{sum_up}"
        shown = (self.bold(str(d.face)) if d.counts else str(d.face) for d in line.dice)
        hits = sum(die.counts for die in line.dice)
        return f" ({Dice(pool.dice)}): {' '.join(shown)} = {hits} success{'es' * (hits != 1)}"

    def _story(self, line: Line) -> str:
        teller = "The table" if line.seat is None else self.names[line.seat]
        rows = prose_lines(line.text, self.markup)
        rows[0] = f"{self.bold(teller)}: {rows[0]}"
        quoted = (self.markup.quoted_line.format(row) for row in rows)
        return self.markup.quote.format(self.markup.line_break.join(quoted))
