"""Labelling tasks: active learning over a stored pool, answered by several people."""
