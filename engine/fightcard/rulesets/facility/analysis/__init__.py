"""Facility’s odds, bot and lab studies."""
