"""Maneuvers as data: their model, their wording, and the warnings about ones that make no sense."""
