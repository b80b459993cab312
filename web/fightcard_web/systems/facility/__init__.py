"""Screens for Facility."""
