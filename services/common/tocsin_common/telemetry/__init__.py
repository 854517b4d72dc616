"""Metrics and traces. Both are off, and their libraries are not loaded, unless an operator asks for them."""
