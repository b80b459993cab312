"""Combo’s fight screen: the board, and the controls of a turn."""
