"""Kalah, relay and avalanche."""
