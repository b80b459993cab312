"""Bringing characters in from spreadsheets and stat blocks, and exporting the roster."""
