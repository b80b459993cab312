"""Facility: Scott’s round-by-round system for play by post."""
