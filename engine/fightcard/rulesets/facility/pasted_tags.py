"""Reading the tag of an opponent who does not use the app, however they typed it."""

import re
import unicodedata
from collections.abc import Sequence
from typing import cast

from fightcard.core.protocol import Choose, Seat
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.rulesets.facility.rules import Facility
from fightcard.rulesets.facility.state import State
from fightcard.table import undo_memory
from fightcard.table.table import Table

MAX_POST = 100_000

_D10 = 10
_FIELD = "tag"
_TAG = (
    r"\bstats?\s*{colon}(?P<stats>[^\[\]:]{{1,160}}?)(?<![a-z])roll(?:ed)?\s*[:=]?\s*"
    r"(?P<die>-?\d{{1,9}})(?:\s*\(?\+\s*(?P<bonus>\d{{1,9}})\)?)?"
    r"(?:[\s.,;]*target\s*:(?P<target>[^\n]{{1,130}}))?"
)
_JOINS = r"/|\+|&|,|\band\b"
_RATING = r"[,=(\s]*(\d{1,9})\)?$"


def record_tag(table: Table, seat: Seat, post: str, target: Seat | None = None) -> None:
    """Log the attack and the die of the one tag in a post, as entered."""
    fight = cast("Fight[Facility, State]", table.fight)
    rules, now = fight.rules, fight.now
    offer = fight.referee.open_offer(now, seat, now.to_pick)
    if not (isinstance(now.question, Choose) and offer.early_roll):
        raise Refusal(f"{fight.names[seat]} has a decision to make before the next tag.", _FIELD)
    try:
        tag = _one_tag(post)
        stats, rating = _stats(tag["stats"], rules.stat_names[seat])
        enemies = rules.enemies(now.state, seat)
        if target is None or tag["target"]:
            target = _target(tag["target"], enemies, fight.names, rules.rulings.mode == "rounds")
        choice = rules.attack_choice(seat, stats, target)
        rules.check(now.state, seat, offer.options, choice)

        name, due = fight.names[seat], rules.rating(now.state, seat, stats)
        if rating not in (None, due):
            raise Refusal(f"The tag says {rating}, but {name}’s {'/'.join(stats)} is {due} here.")
        bonus = now.state.fighters[seat].bonus
        if int(tag["bonus"] or bonus) not in (bonus, due):
            raise Refusal(f"The tag adds {tag['bonus']}, but {name}’s bonus is {bonus} this round.")
        sides = rules.edition.die
        die = int(tag["die"]) or (_D10 if sides == _D10 else 0)
        if die > sides:
            raise Refusal(f"A d{sides} cannot show {die}. “Roll” is the bare die, not the total.")
        roll = undo_memory.entered_roll(table.private, now, offer.early_roll, (die,))
    except Refusal as refusal:
        raise Refusal(str(refusal), _FIELD) from None
    table.record(undo_memory.pick_event(table.private, now, seat, choice), roll)


def _folded(text: str) -> str:
    """Without case, full-width forms, or the marks of Markdown and of our own escaping."""
    return re.sub(r"[*_\\\u200b]", "", unicodedata.normalize("NFKC", text).casefold())


def _squeezed(text: str) -> str:
    return "".join(_folded(text).split())


def _one_tag(post: str) -> re.Match[str]:
    if len(post) > MAX_POST:
        raise Refusal(f"That post is over {MAX_POST:,} characters long. Paste only its tag.")
    text = re.sub(r"[^\S\n]+", " ", re.sub(r"\n\s*", "\n", _folded(post)))
    # A story may well mention stats and rolls, so a tag with its colon comes first.
    for colon in ("[:=]", ""):
        tags = list(re.finditer(_TAG.format(colon=colon), text))
        if len({(_squeezed(tag["stats"]), tag["die"]) for tag in tags}) > 1:
            raise Refusal(f"That post has {len(tags)} tags. Paste only the one for this round.")
        if tags:
            return tags[-1]
    raise Refusal("There is no tag in that. One looks like [Stat: energy, 8. Roll: 6].")


def _stats(written: str, known: Sequence[str]) -> tuple[list[str], int | None]:
    """The stats that are named, and the rating if one is given."""
    by_spelling = {_squeezed(stat): stat for stat in known}

    def stat_of(word: str) -> str | None:
        spelling = _squeezed(word).rstrip(".")
        # People shorten "intelligence" to "int".
        longer = [stat for key, stat in by_spelling.items() if key.startswith(spelling)]
        return by_spelling.get(spelling) or (longer[0] if len(longer) == 1 else None)

    text, rating = written.strip(" \n.,;|-–—"), None
    ends_in_a_stat = _squeezed(re.split(_JOINS, text)[-1]) in by_spelling
    if not ends_in_a_stat and (number := re.search(_RATING, text)):
        text, rating = text[: number.start()], int(number[1])
    words = [text] if _squeezed(text) in by_spelling else re.split(_JOINS, text)
    return [stat_of(word) or word.strip() for word in words if word.strip()], rating


def _target(written: str | None, enemies: Sequence[Seat], names: Sequence[str], aims: bool) -> Seat:
    if written:
        text = _squeezed(written)
        # The longest name first, so that Dan is not taken for Daniel.
        for seat in sorted(range(len(names)), key=lambda seat: -len(names[seat])):
            if text.startswith(_squeezed(names[seat])):
                return seat
        raise Refusal(f"Nobody in this fight is called “{written.strip(' .])')}”.")
    if aims and len(enemies) > 1:
        raise Refusal("The tag names no target. Choose whom it attacks.")
    return enemies[0]
