"""A review for a child: a few moments of one player's game, each told in plain words and set as a task."""
