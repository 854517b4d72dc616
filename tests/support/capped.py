"""A child process whose memory and CPU time are capped, as are those of every service that it starts."""

import gzip
import multiprocessing
import signal
from concurrent.futures import ProcessPoolExecutor

import pytest

MB = 2**20
MEMORY_BYTES = 1500 * MB
PROCESS_SECONDS = 120
CALL_SECONDS = 12


class OutOfTime(BaseException):
    """Not an Exception, so that no lenient reader can swallow it."""


def capped_process():
    pytest.importorskip("resource", reason="needs resource limits")
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _cap)


def in_time(function, *arguments):
    """Call a function in the capped process, with `CALL_SECONDS` of CPU time in user mode.

    The kernel's time is left out: on a virtual machine, the first touch of memory can cost ten times the usual.
    """
    signal.setitimer(signal.ITIMER_VIRTUAL, CALL_SECONDS)
    try:
        return function(*arguments)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _cap():
    import resource

    def stop(*_):
        raise OutOfTime

    signal.signal(signal.SIGVTALRM, stop)
    for kind, most in ((resource.RLIMIT_DATA, MEMORY_BYTES), (resource.RLIMIT_CPU, PROCESS_SECONDS)):
        resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def words(count):
    return [f"w{number}" for number in range(count)]


def bomb(start, megabytes, filler=b"a"):
    """A small gzip file that unpacks to `start` and so many megabytes."""
    return gzip.compress(start) + gzip.compress(filler * (MB // len(filler))) * megabytes
