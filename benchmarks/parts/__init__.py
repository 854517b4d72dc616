"""Speed and memory targets that are not about one call of a feature: of an algorithm, or of the whole."""
