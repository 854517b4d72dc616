"""Event clusters, topic models and tagging."""
