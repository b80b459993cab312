"""Passing fights and characters between devices."""
