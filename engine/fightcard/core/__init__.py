"""The ruleset protocol and its vocabulary: choices, dice, facts, models and the registry."""
