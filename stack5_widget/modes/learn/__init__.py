"""Lessons, exercises and puzzles on the board."""
