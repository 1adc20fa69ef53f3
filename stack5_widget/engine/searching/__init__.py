"""Estimating how good a position is: the search, its budget and its network."""
