"""From bytes to lines of text."""
