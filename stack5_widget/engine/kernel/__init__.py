"""The compiled part of the engine. Importing `count`, `prove` or `search` compiles or loads it."""
