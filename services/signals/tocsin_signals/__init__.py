"""The index, stories, detectors, search and triage."""
