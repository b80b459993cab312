"""Diceless BESM’s odds, bot and lab studies."""
