"""Choosing fighters and switches, and starting a fight."""
