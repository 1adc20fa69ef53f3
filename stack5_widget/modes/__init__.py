"""Play, replay and exercises with no screen: an intent goes in, and a snapshot comes out."""
