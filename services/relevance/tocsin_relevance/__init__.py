"""Filters that tell outbreak reports from other text."""
