"""Finding dates in text, and resolving them against the day of publication."""

from tocsin_ner.times.finder import Time, TimeFinder

__all__ = ["Time", "TimeFinder"]
