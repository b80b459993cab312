"""Combo in the lab."""

from fightcard.rulesets.combo.lab.bench import ComboBench

BENCH = ComboBench()
