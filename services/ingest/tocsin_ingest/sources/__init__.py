"""Sources: the stored feeds, and their polling."""
