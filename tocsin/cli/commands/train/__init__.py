"""Train a model on a labelled file."""
