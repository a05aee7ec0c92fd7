"""Endgame tables: the exact value of every position with few stones left in the pits."""
