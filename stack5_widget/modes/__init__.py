"""All that a board does, with no screen: an intent goes in, and a snapshot comes out.

A `Host` runs a `Session`, which holds a stack of `Mode`s, which share a `Context`.
"""
