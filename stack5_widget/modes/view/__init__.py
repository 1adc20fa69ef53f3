"""What modes put on the screen, and the snapshot that carries it to the browser."""
