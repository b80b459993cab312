"""Odds, best play, bots and simulation, each written once over the ruleset protocol."""
