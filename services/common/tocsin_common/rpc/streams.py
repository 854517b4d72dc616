"""Streams of requests."""

from collections.abc import Iterator
from itertools import chain
from typing import TypeVar

from tocsin_common.errors import InvalidArgument

T = TypeVar("T")


def first_of(requests: Iterator[T]) -> tuple[T, Iterator[T]]:
    """A stream's first message, and the whole stream again."""
    first = next(requests, None)
    if first is None:
        raise InvalidArgument("The stream is empty. Its first message must say what to do.", reason="EMPTY_STREAM")
    return first, chain([first], requests)
