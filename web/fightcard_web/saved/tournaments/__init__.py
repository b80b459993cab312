"""Comparing and merging two copies of a tournament."""
