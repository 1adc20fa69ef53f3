"""The compiled part of the engine. Start with `layout`, which explains its words.

Importing a module here that has an `entry` compiles or loads it. Python calls the entries, and only compiled
code calls a `step`.
"""
