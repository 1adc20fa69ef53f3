"""Proving wins, losses and draws."""
