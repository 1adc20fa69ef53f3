"""Counts of moves, positions and random games."""
