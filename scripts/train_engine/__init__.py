"""Fits the engine's evaluation to self-play: `python -m scripts.train_engine`."""
