"""Exact best play in a duel."""
