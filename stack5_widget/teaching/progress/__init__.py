"""What one learner has done, and the file and the code that hold it."""
