"""Measuring and reporting, for every benchmark. Run one as `python -m benchmarks.NAME`, or all with `make bench`."""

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
from pathlib import Path

import psutil

from tocsin.stack import Stack, run_stack

DATA = Path(os.environ.get("BENCH_DATA", Path(__file__).resolve().parents[2] / "shared" / "data"))
"""The folder of real data sets."""

_missed: list[str] = []


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    """Of all the processes together."""


def report(name: str, value: float, unit: str, *, at_least: float | None = None, at_most: float | None = None) -> None:
    """Print a figure beside its target, if it has one."""
    verdict = ""
    if at_least is not None or at_most is not None:
        met = (at_least is None or value >= at_least) and (at_most is None or value <= at_most)
        target = f"at least {at_least:,g}" if at_least is not None else f"at most {at_most:,g}"
        verdict = f"{'ok' if met else 'MISSED'} ({target})"
        if not met:
            _missed.append(name)
    print(f"{name:64}{value:14,.{0 if value >= 100 else 2}f} {unit:22}{verdict}".rstrip(), flush=True)


def finish() -> None:
    """End with status 1 if a target was missed."""
    sys.exit(f"Missed: {'; '.join(_missed)}" if _missed else 0)


def cpu_seconds(work: Callable[[], object]) -> float:
    """The CPU time of work done in this process."""
    started = time.process_time()
    work()
    return time.process_time() - started


def milliseconds(call: Callable[[], object], times: int = 200) -> tuple[float, float]:
    """The median and 95th percentile of a call's wall-clock time, after one call to warm up."""
    call()
    taken = []
    for _ in range(times):
        started = time.perf_counter()
        call()
        taken.append((time.perf_counter() - started) * 1000)
    return statistics.median(taken), statistics.quantiles(taken, n=20, method="inclusive")[-1]


def megabytes(process_id: int) -> float:
    """The resident memory of a process and all below it."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(process_id)
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
    return total / 1e6


def run_process(*command: object, environment: Mapping[str, str] = {}) -> Usage:
    """Run a command to its end, discarding its output, and measure it with all its children."""
    before, started, peak = os.times(), time.perf_counter(), [0.0]
    process = subprocess.Popen([*map(str, command)], env={**os.environ, **environment}, stdout=subprocess.DEVNULL)
    ended = threading.Event()

    def watch() -> None:
        while not ended.wait(0.2):
            peak[0] = max(peak[0], megabytes(process.pid))

    threading.Thread(target=watch, daemon=True).start()
    status = process.wait()
    seconds, after = time.perf_counter() - started, os.times()
    ended.set()
    if status:
        raise subprocess.CalledProcessError(status, process.args)
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Usage(seconds, cpu, peak[0])


def run_command(*arguments: object, data: Path | None = None) -> Usage:
    """Measure `tocsin ARGUMENTS` as a whole process, by default on an empty data folder."""
    with scratch() as folder:
        return run_process(sys.executable, "-m", "tocsin", *arguments, environment={"TOCSIN_DATA": str(data or folder)})


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@contextmanager
def stack(data: Path | None = None) -> Iterator[Stack]:
    """What `tocsin up` runs, by default on an empty data folder."""
    with scratch() as folder, run_stack(data or folder, environment={"TOCSIN_LOG_LEVEL": "warning"}) as running:
        yield running
