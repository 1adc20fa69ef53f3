"""A teacher's tools: assignments, hand-ins, class lists, the gradebook and printing."""
