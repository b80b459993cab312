"""Diceless BESM 3: one comparison of totals settles a whole battle."""
