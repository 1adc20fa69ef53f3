"""What a device in a room shows its player."""
