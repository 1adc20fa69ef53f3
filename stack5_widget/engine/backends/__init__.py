"""How the kernel is loaded, fed and run."""
