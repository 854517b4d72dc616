"""What the file reader and the detectors agree on about a series of counts."""

MAX_POINTS = 50_000
