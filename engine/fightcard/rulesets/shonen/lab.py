"""Shonen in the lab: its stats are its Styles, and an ending is a score."""

from fightcard.lab.bench import Bench, Stat
from fightcard.protocol import Done, Seat
from fightcard.rulesets.shonen.duel import State
from fightcard.rulesets.shonen.odds.rounds import AnyDuel


class ShonenBench(Bench[AnyDuel]):
    telling_switch = "wins_needed"

    def stats(self, rules: AnyDuel, seat: Seat) -> list[Stat]:
        """A Style that lists its own dice has no rating to raise."""
        return [
            Stat(style[:1].upper() + style[1:], ("styles", style))
            for style, rating in rules.sheets[seat].styles.items()
            if isinstance(rating, int)
        ]

    def ending(self, rules: AnyDuel, state: State, done: Done, lethal: bool) -> str:
        return f"{super().ending(rules, state, done, lethal)} {max(state.wins)}–{min(state.wins)}"


BENCH = ShonenBench()
