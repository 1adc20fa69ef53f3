"""How slow work is run: in steps, on threads, and in other processes."""
