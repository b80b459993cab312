"""A tag's fields, as they were written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from fightcard.rulesets.facility.replies.parsing.markers import (
    CALL_LABEL,
    OUTCOME,
    REASON,
    ROLL,
    ROLLER,
    STAT_LABEL,
    SURE_ROLL,
    TAG_WORDS,
    TARGET_LABEL,
)
from fightcard.rulesets.facility.replies.parsing.plain_text import Span
from fightcard.rulesets.facility.replies.parsing.stat_words import WORD, StatWords


@dataclass(frozen=True, slots=True)
class Tag:
    """Every text is plain, and empty where the tag leaves it out."""

    spans: tuple[Span, ...]
    outcome: str
    """What it says of the last round, and whatever else comes before its first label."""
    stats: tuple[str, ...]
    unknown: tuple[str, ...]
    """The words in place of a stat that name none."""
    ratings: tuple[int, ...]
    roll: str
    target: str
    call: str = ""
    """The power that it calls."""
    chatter: str = ""
    """The chatter in the tag, as `chatter_in` finds it."""

    @property
    def names_stats(self) -> bool:
        return bool(self.stats or self.unknown)


def names_stats(piece: str, words: StatWords) -> bool:
    if STAT_LABEL.search(piece):
        return True
    is_only_an_outcome = OUTCOME.search(piece) and not SURE_ROLL.search(piece)
    return bool(words.named(piece)) and not is_only_an_outcome


def tag_of(text: str, spans: Sequence[Span], words: StatWords) -> Tag:
    pieces = [text[start:end].replace("\n", " ") for start, end in spans]
    # A reason may hold any number. It counts only where nothing else names the stat.
    unreasoned = list(map(without_reason, pieces))
    reasons = [it.text for why in REASON.findall("\n".join(pieces)) for it in words.named(why)]
    is_named = any(names_stats(piece, words) for piece in unreasoned)
    pieces = unreasoned if is_named or not reasons else [f"stat: {'/'.join(reasons)}", *unreasoned]
    whole = " ;\n".join(pieces)
    has_stats = any(names_stats(piece, words) for piece in pieces)
    fields = _fields(whole, _stats_start(whole, words) if has_stats else None)
    listed, roll = fields.get("stats", "").partition("\n")[0], fields.get("roll", "")
    listed = re.sub(rf"^(?:{STAT_LABEL.pattern}|stats?\b)", "", listed)
    named = list(words.words(listed, initials=True))
    if any(len(word.text) > 1 for word in named):
        named = [word for word in named if word.text not in TAG_WORDS or word.text == word.stat]
    # Digits in a stat's own name are no rating.
    for word in named:
        listed = listed[: word.start] + " " * len(word.text) + listed[word.end :]
    ratings, roll = _numbers(listed, roll)
    return Tag(
        spans=tuple(spans),
        outcome=f"{fields['lead']} {fields.get('outcome', '')}".strip(" [({;\n"),
        stats=tuple(dict.fromkeys(word.stat for word in named if word.stat)),
        unknown=tuple(word.text for word in named if not word.stat),
        ratings=ratings,
        roll=roll,
        target=TARGET_LABEL.sub("", fields.get("target", "").partition("\n")[0], count=1),
        call=CALL_LABEL.sub("", fields.get("call", "").partition("\n")[0], count=1),
        chatter=" ".join(chatter_in(it, words) for it in pieces).strip(),
    )


def without_reason(piece: str) -> str:
    """A tag of the writer's own keeps all of its words."""
    rest = REASON.sub(" ", piece)
    is_a_rollers = SURE_ROLL.search(rest) and not STAT_LABEL.search(rest)
    return rest if is_a_rollers or REASON.match(piece) else piece


def chatter_in(piece: str, words: StatWords) -> str:
    """The words round a roll that has no stat, no roller's form and no "I" to vouch for it."""
    roll, said = SURE_ROLL.search(piece), [it.text for it in words.words(piece)]
    if not roll or names_stats(piece, words) or "i" in said or "my" in said:
        return ""
    is_labelled = ":" in roll[0] and not piece[: roll.start()].strip(" [(")
    is_a_rollers = ROLLER.search(piece) or re.search(r"\b(?:result|total)s? ?[:=]", piece)
    if "ooc" not in said and (is_labelled or is_a_rollers):
        return ""
    others = [it for it in said if it not in TAG_WORDS]
    return " ".join([it for it in said[:1] if it in ("ooc", "the")] + others) if others else ""


def _stats_start(whole: str, words: StatWords) -> int | None:
    """Where the stats begin: at their label, or else at the last run of stats before the roll."""
    if label := STAT_LABEL.search(whole):
        return label.start()
    rolls = list(SURE_ROLL.finditer(whole))
    named = words.named(whole)
    earlier = [word for word in named if not rolls or word.start < rolls[-1].start()]
    if not earlier:
        return named[0].start if named else None
    start = earlier.pop().start
    while earlier and not _parts_stats(whole[earlier[-1].end : start]):
        start = earlier.pop().start
    return start


def _parts_stats(between: str) -> bool:
    return bool(re.search("[.;]", between)) or re.findall(WORD, between) not in ([], ["and"])


def _fields(whole: str, stats_start: int | None) -> dict[str, str]:
    """The text from each label to the next. A last round may itself speak of rolls and targets."""
    starts = {"lead": 0}
    after = 0 if stats_start is None else stats_start
    outcome = OUTCOME.search(whole)
    if outcome:
        starts["outcome"] = outcome.start()
    if stats_start is not None:
        starts["stats"] = stats_start
    roll = (SURE_ROLL if stats_start is None else ROLL).search(whole, after)
    if roll := roll or (None if outcome else SURE_ROLL.search(whole)):
        starts["roll"] = roll.start()
    if target := TARGET_LABEL.search(whole, after) or re.search(r"\btarget ?:", whole):
        starts["target"] = target.start()
    if call := CALL_LABEL.search(whole, after):
        starts["call"] = call.start()
    order = sorted(starts, key=starts.__getitem__)
    ends = [*(starts[name] for name in order[1:]), len(whole)]
    fields = {name: whole[starts[name] : end] for name, end in zip(order, ends, strict=True)}
    # A roller's lines go on under a target or a power.
    for name in {"target", "call"} & set(order[order.index("roll") :] if roll else ()):
        fields["roll"] += fields[name].partition("\n")[2]
    return fields


def _numbers(listed: str, roll: str) -> tuple[tuple[int, ...], str]:
    """The ratings beside the stats, and the roll with any of its sum that stands among them."""
    numbers = list(re.finditer(r"\d{1,9}", listed))
    if roll and (sum_start := re.search(r"(?:\d{1,9}\)? *)?\+ *$", listed)):
        roll = sum_start[0] + roll
    elif not roll and len(numbers) > 1 and "/" not in listed[numbers[0].end() :]:
        is_a_sum = "+" in listed[numbers[0].end() : numbers[1].start()]
        roll, numbers = listed[numbers[0 if is_a_sum else 1].start() :], numbers[:1]
    return tuple(int(number[0]) for number in numbers), roll
