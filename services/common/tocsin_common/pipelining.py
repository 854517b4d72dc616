"""Keeping a few calls in flight."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def pipelined(send: Callable[[T], R], requests: Iterable[T], *, ahead: int = 2) -> Iterator[R]:
    """`map(send, requests)`, with a few calls in flight so that the caller and the services work at the same time."""
    pool = ThreadPoolExecutor(ahead)
    waiting: deque[Future[R]] = deque()
    try:
        for request in requests:
            waiting.append(pool.submit(send, request))
            if len(waiting) > ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
