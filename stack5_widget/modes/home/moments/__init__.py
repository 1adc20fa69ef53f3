"""The review that a home opens on: a few moments of the player's own, with a retry and a lesson for each."""
