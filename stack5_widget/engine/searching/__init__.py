"""Estimates: the search, its budget and its network."""
