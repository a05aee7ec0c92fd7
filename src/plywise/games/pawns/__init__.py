"""Pawn chess."""
