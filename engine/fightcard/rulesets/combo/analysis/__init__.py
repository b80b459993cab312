"""Combo’s odds, bot and lab studies."""
