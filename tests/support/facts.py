"""What a text or a fight says, without the words around it."""

import re

from fightcard.text.transcript import lines

_FIGURE = r"(?:(?<![\w%])[-−+])?(?<![\w.])(?:\d*d\d+|\d+(?:[.,]\d+)*%?)(?!\d)"


def _whole(word):
    """So that 5 is not found in 15, -5 or 5.2."""
    return rf"(?<!\w)(?<!\s[-−]){re.escape(str(word))}(?!\w|[.,]\d)"


def gist(text, *names):
    """The numbers and dice in a text, and any of these names, in order.

    With the names Zen and Noriko, "Zen takes the round 4-3." gives "Zen 4 3".
    """
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    return " ".join(re.findall("|".join([*map(_whole, longest_first), _FIGURE]), text))


def holding(*parts):
    """A pattern for any text that has these names and numbers, in order."""
    return re.compile(r"[\s\S]*".join(map(_whole, parts)))


def facts(table, kind=object):
    """The typed facts of a fight so far."""
    return [it for moment in table.fight.moments for it in moment.facts if isinstance(it, kind)]


def gists(table, *names, kind=None):
    """The gist of each line of the log, or of those of one kind."""
    told = [it.text for it in lines(table.fight) if kind in (None, it.kind)]
    return [gist(text, *table.fight.names, *names) for text in told]
