"""Setting homework, handing it out, and seeing what came back."""
