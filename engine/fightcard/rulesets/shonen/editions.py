"""The numbers and lists of both models. The defaults are the author's rules."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Self

from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from fightcard.core.editions.edition import Difference
from fightcard.core.facts import isolated, listed
from fightcard.core.models import Name, Sheet
from fightcard.core.powers.holders import PoweredEdition
from fightcard.core.typed.notation import MAX_DICE, Dice, parse_dice
from fightcard.errors import Refusal
from fightcard.rulesets.shonen.powers import SCOPE
from fightcard.rulesets.shonen.sheets import (
    CLASSIC_STYLES,
    MAX_CLASSIC_STYLES,
    MAX_RATING,
    PHYSICAL,
    TACTICAL,
    WEAPON,
    ModelOneSheet,
    ModelTwoSheet,
    capitalised,
    style_key,
    style_label,
)
from fightcard.rulesets.shonen.style_lists import carried_over, list_change, refuse_repeats
from fightcard.rulesets.shonen.triangles import Beats, Triangles, beats_within, checked_beats

MAX_DIE = 100
MAX_BUDGET = 2_500
MAX_GROUP = 12
GROUPS = ("tactical", "physical", "weapon")
"""The groups of Styles. Each is a field of the edition, and an argument of a pick."""

_TRIANGLES: Beats = {
    style: (group[(place + 1) % len(group)],)
    for group in (TACTICAL, PHYSICAL)
    for place, style in enumerate(group)
}


def _style_name(name: str) -> str:
    """“Rash” is kept as “rash”, so that a name which shows the same is no change."""
    key = style_key(name)
    return key if capitalised(key) == name else name


_Group = Annotated[
    tuple[Annotated[Name, AfterValidator(_style_name)], ...],
    Field(min_length=1, max_length=MAX_GROUP, validate_default=True),
]


class DuelEdition(PoweredEdition):
    scope = SCOPE

    die: int = Field(6, ge=2, le=MAX_DIE, title="Die", description="How many sides it has.")
    budget: int | None = Field(
        None,
        ge=0,
        le=MAX_BUDGET,
        title="Budget",
        description="What a character may spend. The builder only warns past it.",
    )

    @property
    @abstractmethod
    def middling(self) -> int:
        """The rating of a Style that nobody has thought about yet."""

    @abstractmethod
    def points(self, sheet: Sheet) -> int:
        """What a character costs."""

    def overspent(self, sheet: Sheet) -> int:
        return 0 if self.budget is None else max(0, self.points(sheet) - self.budget)


class ModelTwoEdition(DuelEdition):
    max_rating: int = Field(
        5,
        ge=1,
        le=MAX_RATING,
        title="Highest rating",
        description="The most that a Style can have.",
    )
    tactical: _Group = Field(
        TACTICAL, title="Tactical Styles", description="One of these gives part of the pool."
    )
    physical: _Group = Field(
        PHYSICAL, title="Physical Styles", description="One of these gives the rest of the pool."
    )
    weapon: _Group = Field(
        WEAPON, title="Weapon Styles", description="A die at or under its rating is a Success."
    )
    beats: dict[Name, Annotated[tuple[Name, ...], Field(max_length=MAX_GROUP)]] = Field(
        default_factory=lambda: _TRIANGLES,
        validate_default=True,
        max_length=len(GROUPS) * MAX_GROUP,
        title="Triangles",
        description="The Styles that each Style beats, in its own group.",
    )
    penalty: int = Field(
        1,
        ge=0,
        le=MAX_DICE,
        title="Penalty",
        description="Successes lost for each group in which a fighter’s Style is beaten.",
    )

    @property
    def groups(self) -> dict[str, tuple[str, ...]]:
        """The keys of each group's Styles."""
        return _keys(dict(self))

    @property
    def names(self) -> dict[str, str]:
        """Every Style's name, by its key."""
        names = (*self.tactical, *self.physical, *self.weapon)
        return {name.lower(): capitalised(name) for name in names}

    @property
    def labels(self) -> dict[str, str]:
        """Every Style's name for use in sentences, by its key."""
        return {style: isolated(name) for style, name in self.names.items()}

    @property
    def middling(self) -> int:
        return self.max_rating // 2 or 1

    def triangles(self, group: str) -> Triangles:
        return Triangles(self.groups[group], self.beats)

    def ratings(self, sheet: Sheet) -> dict[str, int]:
        """The sheet's rating in each Style of these rules, and in no other."""
        assert isinstance(sheet, ModelTwoSheet)
        return {style: sheet.styles.get(style, 0) for style in self.names}

    def points(self, sheet: Sheet) -> int:
        return sum(self.ratings(sheet).values())

    def misfits(self, sheet: Sheet) -> list[Refusal]:
        """A Style that these rules lack is no loss if it is rated 0."""
        assert isinstance(sheet, ModelTwoSheet)
        labels, found = self.labels, []
        for style, rating in sheet.styles.items():
            if self.has_removed(style):
                continue
            if rating and style not in labels:
                message = f"There is no Style called “{isolated(style)}” in these rules."
                found.append(Refusal(message, f"styles.{style}"))
            elif rating > self.max_rating:
                message = f"{labels[style]} must be at most {self.max_rating}."
                found.append(Refusal(message, f"styles.{style}"))
        return found

    def fitted(self, sheet: Sheet) -> Sheet:
        return sheet.model_copy(update={"styles": self.ratings(sheet)})

    def adapted(self, sheet: Sheet) -> Sheet:
        assert isinstance(sheet, ModelTwoSheet)
        kept, own = self.names, self.with_new_names(sheet.styles)
        ratings: dict[str, int] = {}
        for styles, authors in zip(self.groups.values(), (TACTICAL, PHYSICAL, WEAPON), strict=True):
            dropped = [style for style in authors if style not in kept]
            ratings |= carried_over(styles, own, dropped, self.middling)
        # Without a weapon, they could never roll a Success.
        if not any(ratings[style] for style in self.groups["weapon"]):
            ratings[self.groups["weapon"][0]] = max(sheet.styles.get(it, 0) for it in WEAPON)
        capped = {style: min(rating, self.max_rating) for style, rating in ratings.items()}
        return sheet.model_copy(update={"styles": capped})

    def tell_difference(self, key: str, before: Self) -> Iterator[Difference]:
        labels = before.labels | self.labels
        if key == "beats":
            for style in labels:
                old, new = (
                    listed([labels[it] for it in rules.beats.get(style, ())]) or "nothing"
                    for rules in (before, self)
                )
                if style in self.labels and old != new:
                    instead = f" instead of {old}" if style in before.beats else ""
                    yield Difference(f"beats.{style}", f"{labels[style]} beats {new}{instead}.")
        elif key in GROUPS:
            lists = (list(map(style_label, getattr(rules, key))) for rules in (before, self))
            yield Difference(key, list_change(f"{key.title()} Styles", *lists))
        else:
            yield from super().tell_difference(key, before)

    def warnings(self) -> list[str]:
        found = list(self._odd_numbers())
        for group in GROUPS:
            found += self.triangles(group).warnings(self.labels)
        return found

    def _odd_numbers(self) -> Iterator[str]:
        if self.budget is not None and self.budget < 2:
            yield (
                f"A budget of {self.budget} cannot buy both a die and a Weapon rating, so nobody "
                "can roll a Success and a fight cannot end."
            )
        if self.budget is not None and self.budget >= self.max_rating * len(self.labels):
            yield f"A budget of {self.budget} limits nobody: it buys every Style at its highest."
        if self.max_rating >= self.die:
            yield (
                f"A Weapon rated {self.die} cannot miss on a d{self.die}, so two such fighters "
                "may tie every round, in a fight that cannot end."
            )
        if self.beats and not self.penalty:
            yield "With a penalty of 0, being beaten costs nothing."
        if self.beats and self.penalty >= 2 * self.max_rating:
            yield f"A penalty of {self.penalty} takes every Success that the largest pool can roll."

    @field_validator(*GROUPS)
    @classmethod
    def _named_once(cls, names: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        refuse_repeats(names, [key for keys in _keys(info.data).values() for key in keys])
        return names

    @field_validator("beats", mode="before")
    @classmethod
    def _authors_for_styles_kept(cls, beats: object, info: ValidationInfo) -> object:
        return beats_within(_TRIANGLES, _keys(info.data).values()) if beats is _TRIANGLES else beats

    @field_validator("beats")
    @classmethod
    def _within_groups(cls, beats: Beats, info: ValidationInfo) -> Beats:
        groups = _keys(info.data)
        # A group that was refused has its own message.
        return checked_beats(beats, list(groups.values())) if len(groups) == len(GROUPS) else {}


def _keys(fields: Mapping[str, Sequence[str]]) -> dict[str, tuple[str, ...]]:
    return {group: tuple(map(str.lower, fields[group])) for group in GROUPS if group in fields}


class ModelOneEdition(DuelEdition):
    styles: tuple[Name, ...] = Field(
        CLASSIC_STYLES,
        min_length=1,
        max_length=MAX_CLASSIC_STYLES,
        title="Styles",
        description="Those that a new character starts with. A sheet may rename them or add more.",
    )

    @property
    def middling(self) -> int:
        return 2

    def dice(self, rating: int | str) -> Dice:
        return parse_dice(rating) if isinstance(rating, str) else Dice((self.die,) * rating)

    def pools(self, sheet: Sheet) -> dict[str, Dice]:
        """The dice of each of a fighter's Styles."""
        fitted = self.fitted(sheet)
        assert isinstance(fitted, ModelOneSheet)
        return {style: self.dice(rating) for style, rating in fitted.styles.items()}

    def points(self, sheet: Sheet) -> int:
        return sum(len(dice.sides) for dice in self.pools(sheet).values())

    def fitted(self, sheet: Sheet) -> Sheet:
        assert isinstance(sheet, ModelOneSheet)
        kept = {style: it for style, it in sheet.styles.items() if not self.has_removed(style)}
        return sheet.model_copy(update={"styles": kept or dict.fromkeys(self.styles, 0)})

    def adapted(self, sheet: Sheet) -> Sheet:
        assert isinstance(sheet, ModelOneSheet)
        own = self.with_new_names(sheet.styles)
        dropped = [style for style in own if style not in self.styles]
        styles = carried_over(self.styles, own, dropped, self.middling)
        return sheet.model_copy(update={"styles": styles})

    def tell_difference(self, key: str, before: Self) -> Iterator[Difference]:
        if key == "styles":
            lists = (list(map(isolated, rules.styles)) for rules in (before, self))
            yield Difference(key, list_change("Styles", *lists))
        else:
            yield from super().tell_difference(key, before)

    def warnings(self) -> list[str]:
        if self.budget == 0:
            return ["A budget of 0 buys no dice, so every round is a tie and a fight cannot end."]
        return []

    @field_validator("styles")
    @classmethod
    def _named_once(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        refuse_repeats(names)
        return names
