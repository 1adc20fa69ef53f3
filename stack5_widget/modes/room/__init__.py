"""A live room: its `state`, and what a `player` and the `host` see of it and may do."""
