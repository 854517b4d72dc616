"""Runs a feature through every interface at three sizes, compares the answers, and judges growth and gaps."""

import math
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from google.protobuf.message import Message

from benchmarks.data import Row, scaled
from benchmarks.environment import forget_embeddings
from benchmarks.figures import duration, fault, findings, rounded
from benchmarks.installations import Installation, Workshop
from benchmarks.measuring import Usage, measure, run_command
from benchmarks.wires import Wire
from tocsin import Client
from tocsin_common.rpc.messages import to_json

COMMAND, GRPC, PYTHON, HTTP = INTERFACES = ("Command", "gRPC", "Python", "HTTP")

MAX_GROWTH = 15
"""Cost at ten times the size, which is 10 if it is in proportion. Sorting and noise add some."""
MAX_GAP = 4
"""An interface's CPU time over that of the best. Where a job only moves data, JSON alone makes it 3."""
_REPEAT_SECONDS = 0.15
# A cost that is under these, or under this share of the fixed cost, cannot be told from noise.
_NOISE_CPU_SECONDS, _NOISE_MEGABYTES, _NOISE_SHARE = 0.05, 25, 0.25
_GAP_CPU_SECONDS = 1


@dataclass(frozen=True)
class Job:
    """One piece of work, as each interface asks for it. None where an interface has no way to."""

    command: Sequence[object] | None
    python: Callable[[Client], Any] | None
    calls: Callable[[Wire], Any] | None
    """For both gRPC and HTTP."""
    answer: Callable[[list[Row]], object] = list
    """From an interface's results as JSON, what all interfaces must agree on."""
    at: Installation | None = None
    """By default, the one that the area shares."""


@dataclass
class Measured:
    sizes: tuple[int, int, int]
    """The least, the large size, and ten times that."""
    usages: tuple[dict[str, Usage], ...] = field(default_factory=lambda: ({}, {}, {}))
    """For each size, by interface."""

    def growth(self, interface: str, cost: str, noise: float) -> float:
        """How many times a cost grows with ten times the size. The cost of the least size is fixed, and left out."""
        fixed, small, large = (getattr(usages[interface], cost) for usages in self.usages)
        least, few, many = self.sizes
        times = max(0, large - fixed) / max(small - fixed, _NOISE_SHARE * fixed, noise)
        return 10 * times * (few - least) / (many - least)

    def gaps(self) -> dict[str, float]:
        """The interfaces whose CPU time is far over the best one's, and how many times.

        The fixed cost is left out. Where it was not measured, so is the command, whose own is by far the largest.
        """
        least, large, largest = ({name: usage.cpu_seconds for name, usage in one.items()} for one in self.usages)
        if least.keys() == large.keys():
            costs = {name: cost - least[name] for name, cost in largest.items()}
        else:
            costs = {name: cost for name, cost in large.items() if name != COMMAND}
        best = max(min(costs.values()), _NOISE_SHARE * min(least.values()), _NOISE_CPU_SECONDS)
        return {
            name: cost / best for name, cost in costs.items() if cost > max(MAX_GAP * best, best + _GAP_CPU_SECONDS)
        }


@dataclass
class Feature:
    make: Callable[[Workshop, int], Job]
    size: int
    """The largest. The large size is a tenth of it."""
    unit: str
    least: int = 1
    repeatable: bool = True
    """False if a job cannot be done twice, or is an operation, which starts a process every time."""
    slow: bool = False
    """If so, only a long run takes the least and the largest size through more than the command line."""
    kept_in_memory: bool = False
    """If so, a running service holds what a command must first load, so the command is judged by its growth alone."""
    max_growth: float = MAX_GROWTH
    check: Callable[[Measured], None] = lambda measured: None

    def targets(self, check: Callable[[Measured], None]) -> None:
        """Decorates a function that reports figures, and those of a peer, from the measurements."""
        self.check = check


def feature(size: int, unit: str, **options: Any) -> Callable[[Callable[[Workshop, int], Job]], Feature]:
    """Declares a feature by a function that makes its job for a size. It is called anew for every measurement."""
    return lambda make: Feature(make, size, unit, **options)


def fields(*names: str) -> Callable[[list[Row]], object]:
    """An answer that is these fields of each result."""
    return lambda results: [[result.get(name) or None for name in names] for result in results]


def run_feature(name: str, declared: Feature, shop: Workshop, *, long: bool) -> None:
    large = scaled(declared.size // 10, 2 * declared.least)
    measured, warm = Measured((declared.least, large, scaled(declared.size, 2 * large))), set[object]()
    # The first use ever compiles and downloads, which the cache folder then spares.
    _run(declared, shop, PYTHON, declared.least, warm)
    for size, usages in zip(measured.sizes, measured.usages, strict=True):
        answers = {}
        for interface in [COMMAND] if declared.slow and size != large and not long else INTERFACES:
            if outcome := _run(declared, shop, interface, size, warm):
                usages[interface], answers[interface] = outcome
                print(f"  {size:>8,} {interface:8}{_in_full(usages[interface])}", flush=True)
        _compare(f"{name}, {size:,} {declared.unit}", answers)
    _judge(name, declared, measured)
    declared.check(measured)


def _run(
    declared: Feature, shop: Workshop, interface: str, size: int, warm: set[object]
) -> tuple[Usage, object] | None:
    """One measurement and its answer, or None if the interface cannot do the job."""
    with shop.passing:
        job = declared.make(shop, size)
        at = job.at or shop.shared
        way: Any = {COMMAND: job.command, PYTHON: job.python}.get(interface, job.calls)
        if way is None:
            return None
        forget_embeddings()
        if interface == COMMAND:
            with tempfile.TemporaryFile() as output:
                usage = run_command(*way, "--json", data=at.folder, output=output)
                output.seek(0)
                results = list(map(msgspec.json.decode, output))
        else:
            caller = getattr(at, {GRPC: "grpc", PYTHON: "client", HTTP: "http"}[interface])
            if declared.repeatable and (state := (at, size if declared.kept_in_memory else 0)) not in warm:
                _listed(way(caller))
                warm.add(state)
            usage, given = measure(
                lambda: _listed(way(caller)),
                repeat_seconds=_REPEAT_SECONDS * declared.repeatable,
                list_services=at.processes,
            )
            results = [to_json(one) if isinstance(one, Message) else msgspec.to_builtins(one) for one in given]
        if refused := next((one["error"] for one in results if one and one.get("error")), None):
            raise RuntimeError(f"{interface} refused an item: {refused}")
        return usage, job.answer(results)


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, Mapping) else [given]


def _compare(title: str, answers: Mapping[str, object]) -> None:
    (first, expected), *others = answers.items()
    if not expected:
        fault(f"{title}: {first} gives an empty answer")
    for interface, answer in others:
        if found := difference(answer, expected):
            fault(f"{title}: {interface} and {first} answer differently: {found}")


def difference(one: Any, other: Any) -> str:
    """The first part in which two values differ, if any. A score's last digits depend on the batch that it was in."""
    if one == other:
        return ""
    if isinstance(one, float) and isinstance(other, float) and math.isclose(one, other, rel_tol=1e-4, abs_tol=1e-6):
        return ""
    if isinstance(one, dict) and isinstance(other, dict):
        found = ((key, difference(one.get(key), other.get(key))) for key in one | other)
        return next((f"{key}: {what}" for key, what in found if what), "")
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        return next(filter(None, map(difference, one, other)), "")
    return f"{one!r:.100} against {other!r:.100}"


def _judge(name: str, declared: Feature, measured: Measured) -> None:
    """Time is measured best on running services, and memory on a command's fresh processes."""
    largest = measured.usages[2]
    timed = COMMAND if declared.kept_in_memory else next(name for name in (GRPC, PYTHON, COMMAND) if name in largest)
    weighed = COMMAND if COMMAND in largest else timed
    growth = measured.growth(timed, "cpu_seconds", _NOISE_CPU_SECONDS)
    for cost, times in (("CPU time", growth), ("memory", measured.growth(weighed, "megabytes", _NOISE_MEGABYTES))):
        if times > declared.max_growth:
            fault(f"{name}: {cost} grows {times:.0f} times with ten times the {declared.unit}")
    for interface, times in measured.gaps().items():
        if interface != COMMAND or not declared.kept_in_memory:
            fault(f"{name}: {interface} takes {times:.0f} times the CPU time of the best interface")
    row = {"Feature": name, "Sizes": f"{'; '.join(f'{size:,}' for size in measured.sizes)} {declared.unit}"}
    for interface in INTERFACES:
        times_taken = [
            duration(usages[interface].seconds) if interface in usages else "–" for usages in measured.usages
        ]
        row[interface] = "; ".join(times_taken) if interface in measured.usages[1] else "cannot"
    row["CPU"] = duration(largest[timed].cpu_seconds)
    row["Growth"] = f"{growth:.1f}"
    row["Peak MB"] = "; ".join(f"{usages[weighed].megabytes:,.0f}" for usages in measured.usages)
    findings.features.append(row)


def _in_full(usage: Usage) -> str:
    cpu = f"{rounded(usage.client_cpu_seconds)} + {rounded(usage.services_cpu_seconds)}"
    memory = f"{usage.client_megabytes:.0f} + {usage.services_megabytes:.0f}"
    return f"{duration(usage.seconds):>8}   client + services: {cpu} CPU s, {memory} MB"
