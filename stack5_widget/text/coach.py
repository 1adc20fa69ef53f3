"""The coach's warnings. The reasons that it shares with the exercises are in `teaching.py`."""

MESSAGES = {
    "careful": ("Careful!", "Vorsicht!"),
    "could_win": ("And you could have won right now.", "Dabei hättest du sofort gewinnen können."),
}
