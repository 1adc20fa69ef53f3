"""Reads tables of games and score sheets."""
