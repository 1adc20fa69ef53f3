"""What the machine provides: files, threads and processes."""
