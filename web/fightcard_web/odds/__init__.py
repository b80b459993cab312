"""Odds, the coach and bots on the fight screen."""
