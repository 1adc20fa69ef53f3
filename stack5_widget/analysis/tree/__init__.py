"""The size and shape of the game tree."""
