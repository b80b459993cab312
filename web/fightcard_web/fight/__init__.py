"""The fight screen, its moves, and the screens that belong to one fight."""
