"""Fits the engine's evaluation to self-play: `python -m scripts.train_engine`."""

import os

from stack5_widget.engine.backends.builds import WITH_NUMBA

os.environ[WITH_NUMBA] = "1"  # the games are played in compiled code, which can call only Numba's kernel
