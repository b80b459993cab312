"""Facility in the lab."""

from fightcard.facts import listed
from fightcard.lab.bench import Bench, Stat
from fightcard.protocol import Done, Fate, Seat
from fightcard.rulesets.facility.rules import Facility
from fightcard.rulesets.facility.state import State


class FacilityBench(Bench[Facility]):
    telling_switch = "consequences"

    def stats(self, rules: Facility, seat: Seat) -> list[Stat]:
        stats = [Stat(stat.capitalize(), ("stats", stat)) for stat in rules.stat_names[seat]]
        return [*stats, Stat("Constitution", ("constitution",))]

    def ending(self, rules: Facility, state: State, done: Done, lethal: bool) -> str:
        verdict = super().ending(rules, state, done, lethal)
        if not done.winners:
            fates = zip(rules.names, done.fates, strict=True)
            gone = [name for name, fate in fates if fate is Fate.ESCAPED]
            return f"{listed(gone)} {'escape' if gone[1:] else 'escapes'}" if gone else verdict
        if rules.rulings.mode == "single_roll":
            return verdict
        return f"{verdict} with a blow that could kill" if lethal else f"{verdict} by knockout"


BENCH = FacilityBench()
