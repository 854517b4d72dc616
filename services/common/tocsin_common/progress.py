"""How long methods say how far they are."""

from collections.abc import Callable

Progress = Callable[[float, str], object]
"""Told the share done and the present stage. It may raise, to stop the work."""


def silent(done: float, stage: str) -> None:
    """The progress of a caller who does not care."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a step that spans `start` to `end` of the whole."""
    return lambda done, stage: progress(start + done * (end - start), stage)
