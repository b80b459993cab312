"""A fighter's Model Two Styles, as the builder, the sheet and the tracker show them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from fightcard.analysis.pools import mean
from fightcard.core.choices import Choice
from fightcard.core.dice import Pool
from fightcard.core.facts import listed
from fightcard.rulesets.shonen.editions import ModelTwoEdition
from fightcard.rulesets.shonen.model_two import best_styles, pick_of, pool_of
from fightcard.rulesets.shonen.sheets import ModelTwoSheet

_MOST_ROWS, _MOST_COLUMNS = 6, 4
"""A larger grid of pools does not fit a phone."""


def beaten_by(edition: ModelTwoEdition) -> dict[str, str]:
    """The labels of the Styles that each Style beats, if it beats any."""
    labels = edition.labels
    return {style: listed([labels[it] for it in beaten]) for style, beaten in edition.beats.items()}


@dataclass
class Styles:
    edition: ModelTwoEdition
    sheet: ModelTwoSheet

    def __post_init__(self) -> None:
        self.groups, self.labels = self.edition.groups, self.edition.labels
        self.ratings = self.edition.ratings(self.sheet)
        self.best = best_styles(self.edition, self.sheet)

    @cached_property
    def beats(self) -> dict[str, str]:
        return beaten_by(self.edition)

    @property
    def fits_grid(self) -> bool:
        rows, columns = self.groups["tactical"], self.groups["physical"]
        return len(rows) <= _MOST_ROWS and len(columns) <= _MOST_COLUMNS

    @property
    def best_mean(self) -> float:
        return mean(self._pool(pick_of(self.best)))

    def pick(self, chosen: Mapping[str, str], **changed: str) -> Choice:
        """What is chosen so far, with the best Style of any group that is not."""
        return pick_of(self.best | {group: it for group, it in chosen.items() if it}, **changed)

    def on_show(self, chosen: Mapping[str, str]) -> list[Choice]:
        """The picks whose odds the tracker gives: a square each, or just the one."""
        if not self.fits_grid:
            return [self.pick(chosen)]
        pools = product(self.groups["tactical"], self.groups["physical"])
        return [self.pick(chosen, tactical=first, physical=second) for first, second in pools]

    def pool_size(self, tactical: str, physical: str, extra: int = 0) -> int:
        pick = pick_of(self.best, tactical=tactical, physical=physical)
        return len(self._pool(pick, extra).dice)

    def _pool(self, pick: Choice, extra: int = 0) -> Pool:
        return pool_of(self.edition, self.sheet, 0, pick, extra)
