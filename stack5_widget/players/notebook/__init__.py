"""Takes a bot out of a notebook: its `cells`, their `names` and `effects`, and what the bot `needs`."""
