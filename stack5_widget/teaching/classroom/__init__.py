"""What learners have done."""
