"""The courses that come with Stack5: one on the rules, and one on strategy."""
