"""The one authority over a room: who is in it, its games, its lesson and its tournament.

Screens read all of it under the boards' lock. A method that says "Writes" must be called without that lock:
it waits for the disk, and only then lets anybody see the change.
"""
