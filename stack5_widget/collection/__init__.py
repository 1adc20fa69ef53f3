"""Many games: opening, indexing, finding, counting and saving them."""
