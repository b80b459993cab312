"""Which Style beats which. The author draws triangles, and an edition may draw any shape."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from fightcard.core.facts import listed
from fightcard.errors import Refusal
from fightcard.rulesets.shonen.sheets import style_key, style_label

Beats = Mapping[str, tuple[str, ...]]


def beats_within(beats: Beats, groups: Iterable[Sequence[str]]) -> Beats:
    """The wins that stay inside a group, in the groups' order."""
    wins = {
        style: tuple(other for other in group if other in beats.get(style, ()))
        for group in groups
        for style in group
    }
    return {style: beaten for style, beaten in wins.items() if beaten}


def checked_beats(written: Beats, groups: Sequence[Sequence[str]]) -> Beats:
    """Check which Style beats which, and sort it so that the same triangles are written alike."""
    group_of = {style: group for group in groups for style in group}
    beats: dict[str, tuple[str, ...]] = {}
    for name, beaten in written.items():
        style, label = style_key(name), style_label(name)
        if style in beats:
            raise Refusal(f"What {label} beats is listed twice.", style)
        for other in (name, *beaten):
            if style_key(other) not in group_of:
                raise Refusal(f"The triangles name “{other}”, which is not a Style here.", style)
            if style_key(other) not in group_of[style]:
                message = f"{label} cannot beat {style_label(other)}, which is in another group."
                raise Refusal(message, style)
        beats[style] = tuple(map(style_key, beaten))
        if style in beats[style]:
            raise Refusal(f"{label} cannot beat itself.", style)
    return beats_within(beats, groups)


class Triangles:
    """How the Styles of one group fare against each other."""

    def __init__(self, styles: Sequence[str], beats: Beats) -> None:
        self.styles = styles
        self._wins = {style: set(beats.get(style, ())) for style in styles}
        self._losses = {it: {other for other in styles if it in self._wins[other]} for it in styles}

    def covers(self, style: str, other: str) -> bool:
        """Whether a Style fares at least as well as another, whatever it meets."""
        return self._wins[style] >= self._wins[other] and self._losses[style] <= self._losses[other]

    def worth_picking(self, ratings: Mapping[str, int]) -> list[str]:
        """The Styles that no other matches in both rating and triangles. Of twins, the first."""

        def is_as_good(style: str, other: str) -> bool:
            return ratings[style] >= ratings[other] and self.covers(style, other)

        kept: list[str] = []
        for style in self.styles:
            if not any(is_as_good(other, style) for other in kept):
                kept = [*(other for other in kept if not is_as_good(style, other)), style]
        return kept

    def distinct(self, ratings: Mapping[str, int]) -> list[str]:
        """The Styles that differ in rating or triangles from every earlier one."""
        kinds: dict[object, str] = {}
        for it in self.styles:
            kinds.setdefault(
                (ratings[it], frozenset(self._wins[it]), frozenset(self._losses[it])), it
            )
        return list(kinds.values())

    def warnings(self, labels: Mapping[str, str]) -> Iterator[str]:
        best = self.worth_picking(dict.fromkeys(self.styles, 0))
        outdone: dict[str, list[str]] = {}
        for style in self.styles:
            better = (it for it in best if self.covers(it, style) and not self.covers(style, it))
            if rival := next(better, None):
                outdone.setdefault(rival, []).append(labels[style])
        for rival, styles in outdone.items():
            yield (
                f"{listed(styles)} {'is' if len(styles) == 1 else 'are'} never worth picking: at "
                f"the same rating, {labels[rival]} does as well against every Style, and better "
                "against some."
            )
        mutual = [
            f"{labels[first]} and {labels[second]}"
            for first, second in combinations(self.styles, 2)
            if second in self._wins[first] & self._losses[first]
        ]
        if mutual:
            others = " Other pairs do too." if mutual[1:] else ""
            yield f"{mutual[0]} beat each other, so both fighters pay the penalty.{others}"
