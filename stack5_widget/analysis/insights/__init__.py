"""Where a player goes wrong, worked out from reviews."""
