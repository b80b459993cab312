"""A fight, or its latest turn, as a forum post that reads well without its link."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from urllib.parse import quote

from fightcard.core import registry
from fightcard.core.dice import Pool, Total
from fightcard.core.facts import listed
from fightcard.core.notation import Dice
from fightcard.core.protocol import Choose, Fate, Seat
from fightcard.fight.fight import Fight
from fightcard.text.markup import FORMATS, Markup
from fightcard.text.transcript import Line, lines, round_title, status

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_DUEL = 2


def write_post(
    fight: Fight, format_name: str = "text", start: int = 0, url: str = "", tags: Sequence[str] = ()
) -> str:
    """Tell the events from `start` on. `tags` are in square brackets, and keep them."""
    post = _Post(fight, FORMATS[format_name])
    blocks = [post.title(), *post.rounds(lines(fight, start))]
    blocks += [post.paragraph([f"[{post.plain(tag[1:-1])}]"]) for tag in tags]
    blocks.append(post.paragraph(post.outlook()))
    if url:
        blocks.append(post.link(url))
    return post.markup.paragraph_break.join(blocks)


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


class _Post:
    def __init__(self, fight: Fight, markup: Markup) -> None:
        self.fight = fight
        self.markup = markup

    def plain(self, text: str) -> str:
        return self.markup.escape(_CONTROLS.sub(" ", text))

    def bold(self, text: str) -> str:
        return self.markup.bold.format(self.plain(text))

    def paragraph(self, rows: Iterable[str]) -> str:
        return self.markup.paragraph.format(self.markup.line_break.join(rows))

    def title(self) -> str:
        system = registry.listing(self.fight.header.system).title
        return self.paragraph([self.bold(f"{versus(self.fight.names)} ({system})")])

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

    def outlook(self) -> Iterator[str]:
        fight = self.fight
        yield self.bold("Standing")
        for seat in range(len(fight.names)):
            yield self.markup.item.format(self.plain(self._standing(seat)))
        if not fight.ending:
            yield self.markup.item.format(self.bold(f"Next: {status(fight.now, fight.names)}."))

    def link(self, url: str) -> str:
        safe = quote(url, safe=":/#%?=~+,;")
        return self.paragraph([self.markup.link.format(label="Open the fight", url=safe)])

    def _row(self, line: Line) -> str:
        text = self.bold(line.text) if line.kind == "ending" else self.plain(line.text)
        if line.seat is not None and line.dice:
            pool = self.fight.moments[line.number - 1].pool(line.seat)
            text += self._dice(line, pool) if pool else ""
        if line.remark:
            text += " " + self.markup.aside.format(f"({line.remark})")
        return self.markup.item.format(text)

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
        teller = "The table" if line.seat is None else self.fight.names[line.seat]
        rows = [self.plain(row.strip()) for row in line.text.split("\n")]
        rows[0] = f"{self.bold(teller)}: {rows[0]}"
        quoted = (self.markup.quoted_line.format(row) for row in rows)
        return self.markup.quote.format(self.markup.line_break.join(quoted))

    def _standing(self, seat: Seat) -> str:
        rules, state = self.fight.rules, self.fight.now.state
        gauges = rules.gauges(state, seat)
        parts = [f"{it.label} {it.value}" for it in gauges if it.value or it is gauges[0]]
        if (fate := rules.fate(state, seat)) is not Fate.STANDING or not parts:
            parts.append(fate.value)
        return f"{self.fight.names[seat]}: {', '.join(parts)}"
