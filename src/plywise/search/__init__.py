"""The search and the solver. Nothing here names a game."""
