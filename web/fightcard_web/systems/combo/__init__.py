"""Combo-Based Combat’s screens."""
