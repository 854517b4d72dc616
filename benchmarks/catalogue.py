"""Finding the benchmarks, and running those of one module."""

import importlib
import pkgutil
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.driver import Feature, run_feature
from benchmarks.environment import forget_embeddings, set_environment
from benchmarks.figures import Findings, fault, findings
from benchmarks.installations import Workshop

FEATURES, PARTS, QUALITY = GROUPS = ("features", "parts", "quality")


@dataclass(frozen=True)
class Benchmark:
    """A function that reports figures. A `long` one is left out of the default run."""

    run: Callable[[], None]
    long: bool = False


def benchmark(run: Callable[[], None]) -> Benchmark:
    return Benchmark(run)


def long_benchmark(run: Callable[[], None]) -> Benchmark:
    return Benchmark(run, long=True)


def modules() -> list[str]:
    """Such as "features.topics"."""
    folder = Path(__file__).parent
    return [f"{group}.{found.name}" for group in GROUPS for found in pkgutil.iter_modules([str(folder / group)])]


def declared(module: str) -> dict[str, Feature | Benchmark]:
    """A module's benchmarks, each named as its function is, with hyphens."""
    members = vars(importlib.import_module(f"benchmarks.{module}")).items()
    return {name.strip("_").replace("_", "-"): one for name, one in members if isinstance(one, Feature | Benchmark)}


def run_module(module: str, names: Sequence[str], long: bool) -> Findings:
    """Run some of a module's benchmarks in this process. One that fails does not stop the next."""
    set_environment()
    services: Any = getattr(importlib.import_module(f"benchmarks.{module}"), "SERVICES", ())
    with closing(Workshop(services)) as shop:
        for name in names:
            print(f"== {name}", flush=True)
            one, started = declared(module)[name], time.perf_counter()
            try:
                forget_embeddings()
                run_feature(name, one, shop, long=long) if isinstance(one, Feature) else one.run()
            except Exception as error:
                traceback.print_exc()
                fault(f"{name} failed: {' '.join(str(error).split()) or repr(error):.300}")
            print(f"  ({time.perf_counter() - started:.0f} s)", flush=True)
    return findings
