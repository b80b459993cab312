"""An edition's lists of Styles: checking them, comparing them, and moving ratings between them."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from fightcard.core.facts import listed
from fightcard.errors import Refusal
from fightcard.rulesets.shonen.sheets import style_key, style_label

RatingT = TypeVar("RatingT")


def refuse_repeats(names: Sequence[str], taken: Sequence[str] = ()) -> None:
    seen = set(map(style_key, taken))
    for place, name in enumerate(names):
        if style_key(name) in seen:
            raise Refusal(f"Two Styles are called “{style_label(name)}”.", str(place))
        seen.add(style_key(name))


def list_change(title: str, old: Sequence[str], new: Sequence[str]) -> str:
    """One sentence on how a list of labels has changed."""
    changes = {
        "adds": [label for label in new if label not in old],
        "drops": [label for label in old if label not in new],
    }
    told = [f"{verb} {listed(labels)}" for verb, labels in changes.items() if labels]
    return f"{title}: {'; '.join(told) or 'now in the order ' + ', '.join(new)}."


def carried_over(
    styles: Sequence[str], ratings: Mapping[str, RatingT], dropped: Sequence[str], spare: RatingT
) -> dict[str, RatingT]:
    """Each Style's own rating, or else that of the next dropped Style, or else `spare`."""
    freed = (ratings[style] for style in dropped if style in ratings)
    return {style: ratings[style] if style in ratings else next(freed, spare) for style in styles}
