"""Replay labelling or screening on a file whose answers are known."""
