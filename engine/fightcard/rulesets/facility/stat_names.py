"""The names of stats: what one may be, and which stat a short or misspelt one stands for."""

import re
from collections.abc import Iterable, Sequence

from fightcard.core.facts import isolated
from fightcard.core.models import clean_name
from fightcard.errors import Refusal

CONSTITUTION = "constitution"

_TAG_MARKS = "/,[]:"
_OTHER_NAMES = {"intellect": "intelligence", "iq": "intelligence", "physique": "physical"}
_TELLING_CONSONANTS = 3


def stat_key(name: str, taken: Iterable[str], field: str = "") -> str:
    """A stat's name as it is stored. Refuses one that a tag could not carry."""
    stat = clean_name(name.lower())
    if stat in taken:
        raise Refusal(f"The stat “{stat}” is listed twice.", field)
    if stat == CONSTITUTION:
        raise Refusal("Constitution is never rolled, so it cannot be one of the stats.", field)
    if any(mark in stat for mark in _TAG_MARKS):
        raise Refusal(f"A stat’s name goes in tags, so it cannot hold any of {_TAG_MARKS}", field)
    return stat


def stat_meant(word: str, stats: Sequence[str]) -> str | None:
    """The one stat that a lower-case word can stand for, as "int" and "inteligence" do."""
    if word in stats:
        return word
    word = word.rstrip(".")
    word = word if word in stats else _OTHER_NAMES.get(word, word)
    if word in stats:
        return word
    alike = [stat for stat in stats if word and stat.startswith(word)]
    if not alike and len(sound := _consonants(word)) >= _TELLING_CONSONANTS:
        alike = [stat for stat in stats if _consonants(stat) == sound]
    return alike[0] if len(alike) == 1 else None


def stats_text(stats: Iterable[str]) -> str:
    """One stat or a pair, to put in a sentence: "energy/physical"."""
    return "/".join(map(isolated, stats))


def _consonants(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", re.sub("[aeiouy]", "", word))
