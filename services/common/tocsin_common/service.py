"""How a package declares a service, and how services are found."""

import importlib.util
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import TYPE_CHECKING

from tocsin_common.errors import NotFound

if TYPE_CHECKING:
    from tocsin_common.runtime import Runtime


@dataclass(frozen=True)
class Service:
    """What an entry point in the group `tocsin.services` refers to."""

    build: Callable[["Runtime"], Mapping[str, object]]
    """Makes the servicers, by the full name of their gRPC service. The service is ready when it returns.

    A servicer is a plain object with a method `Verb(request, call)` for each method of the proto.
    """
    jobs: Mapping[str, str] = field(default_factory=dict)
    """The functions that operations run, by job name, each as "module:function"."""
    confidential: bool = False
    """Whether its input is so private that even an exception's message stays out of the log."""


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="tocsin.services")}


def service_names() -> list[str]:
    return sorted(_entry_points())


def load_service(name: str) -> Service:
    if name not in _entry_points():
        raise NotFound(f"There is no service {name!r}. There are: {', '.join(service_names())}.")
    return _entry_points()[name].load()


def service_packages() -> dict[str, str]:
    """The name of each service's package. None is imported."""
    return {name: point.module.partition(".")[0] for name, point in _entry_points().items()}


def shipped_models() -> dict[str, Path]:
    """The folders `shipped/NAME` of all services' packages, by model name."""
    specs = map(importlib.util.find_spec, service_packages().values())
    packages = [Path(spec.origin).parent for spec in specs if spec and spec.origin]
    return {path.parent.name: path.parent for package in packages for path in package.glob("shipped/*/manifest.json")}
