"""Diceless BESM’s screens."""
