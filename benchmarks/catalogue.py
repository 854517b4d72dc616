"""Finding the benchmarks, and running those of one module."""

import importlib
import os
import pkgutil
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.driver import Feature, run_feature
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
    _leave_real_installations_alone()
    services: Any = getattr(importlib.import_module(f"benchmarks.{module}"), "SERVICES", ())
    with closing(Workshop(services)) as shop:
        for name in names:
            print(f"== {name}", flush=True)
            one, started = declared(module)[name], time.perf_counter()
            try:
                run_feature(name, one, shop, long=long) if isinstance(one, Feature) else one.run()
            except Exception as error:
                traceback.print_exc()
                fault(f"{name} failed: {' '.join(str(error).split()) or repr(error):.300}")
            print(f"  ({time.perf_counter() - started:.0f} s)", flush=True)
    return findings


def _leave_real_installations_alone() -> None:
    """Only the benchmarks of the back ends use the user's search server, and they make scratch indices there."""
    os.environ["BENCH_INDEX"] = os.environ.get("TOCSIN_INDEX", "")
    for variable in list(os.environ):
        if variable.startswith("TOCSIN_") and not variable.startswith(("TOCSIN_CACHE", "TOCSIN_INDEX_")):
            del os.environ[variable]
    os.environ.update(
        TOCSIN_LOG_LEVEL="warning",
        TOCSIN_CALLS_A_MINUTE="1000000",
        TOCSIN_INTERNAL_HOSTS="127.0.0.1",
        no_proxy=",".join(filter(None, (os.environ.get("no_proxy", os.environ.get("NO_PROXY")), "127.0.0.1"))),
        GRPC_VERBOSITY="NONE",
    )
