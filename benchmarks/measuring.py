"""Time, CPU and memory: of work in this process, of a command, and of the services below either."""

import gc
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Self, TypeVar

import psutil

T = TypeVar("T")

_SAMPLE_SECONDS = 0.05
_SAMPLES_A_LISTING = 4  # listing the machine's processes costs far more than reading a few
_MAX_COMMAND_SECONDS = 3600


@dataclass(frozen=True)
class Usage:
    """The client is the process that asks, and the services are all the processes below it."""

    seconds: float
    client_cpu_seconds: float
    services_cpu_seconds: float
    client_megabytes: float
    services_megabytes: float

    @property
    def cpu_seconds(self) -> float:
        return self.client_cpu_seconds + self.services_cpu_seconds

    @property
    def megabytes(self) -> float:
        return self.client_megabytes + self.services_megabytes


class _Watcher(threading.Thread):
    """Samples the peak resident memory of a client and of its services, and the client's CPU time."""

    def __init__(self, client: psutil.Process, list_services: Callable[[], list[psutil.Process]]) -> None:
        super().__init__(daemon=True)
        self._client, self._list_services, self._ended = client, list_services, threading.Event()
        self._services = list_services()
        self.client_megabytes = self.services_megabytes = self.client_cpu_seconds = self.own_cpu_seconds = 0.0

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self.join()

    def run(self) -> None:
        samples, ended = 0, False
        while not ended:
            ended, samples = self._ended.wait(_SAMPLE_SECONDS), samples + 1
            with suppress(psutil.Error):
                if samples % _SAMPLES_A_LISTING == 0:
                    self._services = self._list_services()
                self.client_cpu_seconds = sum(self._client.cpu_times()[:2])
            self.client_megabytes = max(self.client_megabytes, megabytes([self._client]))
            self.services_megabytes = max(self.services_megabytes, megabytes(self._services))
        self.own_cpu_seconds = time.thread_time()


def services() -> list[psutil.Process]:
    """Every process below this one."""
    return psutil.Process().children(recursive=True)


def megabytes(processes: list[psutil.Process]) -> float:
    return _total(processes, lambda process: process.memory_info().rss) / 1e6


def _cpu_seconds_of(list_processes: Callable[[], list[psutil.Process]]) -> float:
    """With that of their children that have ended, such as an operation's worker."""
    while True:
        processes = list_processes()
        total = _total(processes, lambda process: sum(process.cpu_times()[:4]))
        # The time of one that ended meanwhile moved to its parent, and was counted twice or not at all.
        if all(process.is_running() for process in processes):
            return total


def _total(processes: list[psutil.Process], read: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.Error):
            total += read(process)
    return total


def measure(
    call: Callable[[], T], *, repeat_seconds: float = 0, list_services: Callable[[], list[psutil.Process]] = services
) -> tuple[Usage, T]:
    """What a call from this process costs, and its result. The client's memory is what the call adds.

    A quick call is repeated for `repeat_seconds`, and gives its median time and mean CPU time.
    """
    gc.freeze()  # or the call would pay for collections among the data sets that this process holds
    own, taken, total = psutil.Process(), [], 0.0
    memory, theirs = megabytes([own]), _cpu_seconds_of(list_services)
    with _Watcher(own, list_services) as watcher:
        ours = time.process_time()
        while not taken or total < repeat_seconds:
            started = time.perf_counter()
            result = call()
            taken.append(time.perf_counter() - started)
            total += taken[-1]
    ours = time.process_time() - ours - watcher.own_cpu_seconds
    theirs = _cpu_seconds_of(list_services) - theirs
    added = max(0, watcher.client_megabytes - memory)
    usage = Usage(statistics.median(taken), ours / len(taken), theirs / len(taken), added, watcher.services_megabytes)
    return usage, result


def run_process(*command: object, environment: Mapping[str, str] = {}, output: IO[bytes] | None = None) -> Usage:
    """Run a command to its end, and measure it with all its children."""
    with tempfile.TemporaryFile() as errors:
        before, started = os.times(), time.perf_counter()
        process = subprocess.Popen(
            [*map(str, command)], env={**os.environ, **environment}, stdout=output or subprocess.DEVNULL, stderr=errors
        )
        deadline = threading.Timer(_MAX_COMMAND_SECONDS, process.kill)
        deadline.daemon = True
        deadline.start()
        client = psutil.Process(process.pid)
        with _Watcher(client, partial(client.children, recursive=True)) as watcher:
            status = process.wait()
            seconds, after = time.perf_counter() - started, os.times()
        deadline.cancel()
        if status:
            errors.seek(0)
            raise RuntimeError(
                f"A command ended with status {status}: {errors.read()[-1000:].decode(errors='replace')}"
            )
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    own = watcher.client_cpu_seconds
    return Usage(seconds, own, max(0, cpu - own), watcher.client_megabytes, watcher.services_megabytes)


def run_command(*arguments: object, data: Path | None = None, output: IO[bytes] | None = None) -> Usage:
    """Measure `tocsin ARGUMENTS` with the services that it starts, by default on an empty data folder."""
    with scratch() as folder:
        environment = {"TOCSIN_DATA": str(data or folder)}
        return run_process(sys.executable, "-m", "tocsin", *arguments, environment=environment, output=output)


def cpu_seconds(work: Callable[[], object]) -> float:
    """The CPU time of work done in this process."""
    started = time.process_time()
    work()
    return time.process_time() - started


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def milliseconds(call: Callable[[], object], times: int = 200) -> tuple[float, float]:
    """The median and 95th percentile of a call's wall-clock time, after one call to warm up."""
    call()
    return median_and_p95([1000 * seconds(call) for _ in range(times)])


def median_and_p95(values: list[float]) -> tuple[float, float]:
    return statistics.median(values), statistics.quantiles(values, n=20, method="inclusive")[-1]


def settle_like_a_service() -> None:
    """Set the garbage collector as a service does once it has loaded."""
    gc.freeze()
    gc.set_threshold(50_000)


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)
