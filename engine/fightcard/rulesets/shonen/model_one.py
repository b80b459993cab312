"""Model One: one Style's dice, added up."""

from collections.abc import Sequence

from fightcard.choices import Choice, Option
from fightcard.dice import Pool, Total
from fightcard.errors import Refusal
from fightcard.facts import Fact
from fightcard.protocol import Seat
from fightcard.rulesets.shonen.duel import Duel, Pair, Picks, RoundDecided, State, leader
from fightcard.rulesets.shonen.rulings import ModelOneRulings
from fightcard.rulesets.shonen.sheets import ModelOneSheet


class ModelOne(Duel[ModelOneSheet, ModelOneRulings]):
    def __init__(self, sheets: Sequence[ModelOneSheet], rulings: ModelOneRulings) -> None:
        super().__init__(sheets, rulings)
        for sheet in sheets:
            for style, rating in sheet.styles.items():
                if isinstance(rating, str) and not rulings.any_dice:
                    raise Refusal(
                        f"{sheet.name}’s {style} lists its own dice ({rating}). "
                        "Turn on the “Any dice” switch (any_dice), or give it a plain rating."
                    )

    def option(self, seat: Seat) -> Option:
        return Option.of("style", style=tuple(self.sheets[seat].styles))

    def pool(self, seat: Seat, pick: Choice) -> Pool:
        dice = self.sheets[seat].dice(pick.text("style"))
        return Pool(seat, dice.sides, Total(dice.flat))

    def judge(self, picks: Picks, rolled: Pair) -> tuple[RoundDecided, tuple[Fact, ...]]:
        return RoundDecided(picks, rolled, rolled, leader(*rolled)), ()

    def describe(self, state: State, seat: Seat, choice: Choice) -> str:
        style = choice.text("style")
        return f"picks {style} ({self.sheets[seat].dice(style)})"
