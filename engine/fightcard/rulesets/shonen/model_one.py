"""Model One: one Style's dice, added up."""

from fightcard.core.choices import Choice, Option
from fightcard.core.dice import Pool, Total
from fightcard.core.facts import Fact
from fightcard.core.protocol import Seat
from fightcard.errors import Refusal
from fightcard.rulesets.shonen.duel import Duel, Pair, Picks, RoundDecided, State, leader
from fightcard.rulesets.shonen.rulings import ModelOneRulings
from fightcard.rulesets.shonen.sheets import ModelOneSheet


class ModelOne(Duel[ModelOneSheet, ModelOneRulings]):
    def set_up(self) -> None:
        for sheet in self.sheets:
            for style, rating in sheet.styles.items():
                if isinstance(rating, str) and not self.rulings.any_dice:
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
