"""Screening projects: reading the results of a literature search, the likeliest first."""
