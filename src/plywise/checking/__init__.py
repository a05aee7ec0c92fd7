"""Tests a user's game on random play, and names the function at fault."""
