"""A tournament on the screen: its tables, and its games on the board."""
