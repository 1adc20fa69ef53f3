"""The text of a record: tags, moves and comments."""
