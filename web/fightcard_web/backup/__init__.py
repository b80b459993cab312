"""Exporting, importing and keeping what is stored."""
