"""The board of the host of a room."""
