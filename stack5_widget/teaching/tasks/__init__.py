"""What exercises and puzzles share: a learner's tries, and what each is told."""
