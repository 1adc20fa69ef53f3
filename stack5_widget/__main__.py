"""`python -m stack5_widget` is the `stack5` command."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
