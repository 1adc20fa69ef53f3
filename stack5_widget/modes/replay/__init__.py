"""Recorded games: stepping through, editing and reviewing them."""
