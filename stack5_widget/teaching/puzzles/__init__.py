"""Tasks that the solver grades."""
