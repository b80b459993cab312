"""Shonen’s odds, bot and lab studies."""
