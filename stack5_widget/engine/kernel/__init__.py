"""The compiled part of the engine. Importing `count`, `prove` or `root` compiles or loads it."""
