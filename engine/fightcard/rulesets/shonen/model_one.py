"""Model One: one Style's dice, added up."""

from fightcard.core.choices import Choice, Option
from fightcard.core.dice import Pool, Total
from fightcard.core.facts import isolated
from fightcard.core.powers.calls import call_told
from fightcard.core.protocol import Seat
from fightcard.core.typed.notation import Dice
from fightcard.errors import Refusal
from fightcard.rulesets.shonen.duel import Duel, State
from fightcard.rulesets.shonen.editions import ModelOneEdition
from fightcard.rulesets.shonen.rulings import ModelOneRulings
from fightcard.rulesets.shonen.sheets import ModelOneSheet


class ModelOne(Duel[ModelOneSheet, ModelOneRulings]):
    edition: ModelOneEdition

    def set_up(self) -> None:
        self.dice = tuple(self.edition.pools(sheet) for sheet in self.sheets)
        """Each fighter's dice, by Style."""
        for name, styles in zip(self.names, self.dice, strict=True):
            for style, dice in styles.items():
                if dice != self.edition.dice(len(dice.sides)) and not self.rulings.any_dice:
                    raise Refusal(
                        f"{name}’s {isolated(style)} lists its own dice ({dice}), and this fight "
                        f"rolls only d{self.edition.die}. Choose “Any dice”, or give it a rating."
                    )

    def option(self, seat: Seat) -> Option:
        return Option.of("style", style=tuple(self.dice[seat]))

    def dice_of(self, seat: Seat, pick: Choice, extra: int = 0) -> Dice:
        """Conditions add the edition's die, and take away the smallest dice first."""
        dice = self.dice[seat][pick.text("style")]
        if not extra:
            return dice
        sides = sorted(dice.sides + (self.edition.die,) * extra, reverse=True)
        return Dice(tuple(sides[: max(0, len(dice.sides) + extra)]), dice.flat)

    def pool(self, seat: Seat, pick: Choice, extra: int = 0) -> Pool:
        dice = self.dice_of(seat, pick, extra)
        return Pool(seat, dice.sides, Total(dice.flat))

    def goal(self) -> str:
        return f"Each round, both pick a Style and roll for the higher total. {super().goal()}"

    def label(self, pick: Choice) -> str:
        return isolated(pick.text("style")) + call_told(pick)

    def describe(self, state: State, seat: Seat, choice: Choice) -> str:
        style = isolated(choice.text("style"))
        return f"picks {style} ({self.dice_of(seat, choice)}){call_told(choice)}"
