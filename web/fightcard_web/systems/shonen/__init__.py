"""Screens for both models of Fighting Shonen Now."""
