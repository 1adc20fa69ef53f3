"""One board with a menu, for several learners."""
