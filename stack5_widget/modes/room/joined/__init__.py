"""A seat in a room that another Python hosts, as a board with a live game."""
