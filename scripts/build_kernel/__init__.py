"""Builds the kernel's libraries from its one source."""
