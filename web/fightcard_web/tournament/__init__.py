"""Tournaments: knock-outs and round robins of duels."""
