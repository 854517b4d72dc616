"""Working through a long list or array a part at a time."""

from collections.abc import Iterator
from typing import Any, TypeVar

T = TypeVar("T", bound=Any)


def slices(items: T, size: int) -> Iterator[T]:
    """Consecutive slices of `size` items; the last may be shorter."""
    return (items[start : start + size] for start in range(0, len(items), size))
