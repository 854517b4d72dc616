"""Tocsin: outbreak signals from news, official reports and posts."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tocsin.client import Client
    from tocsin_common.errors import TocsinError

__all__ = ["Client", "TocsinError"]

_HOMES = {"Client": "tocsin.client", "TocsinError": "tocsin_common.errors"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the command line and the stubs load without gRPC.
    if name not in _HOMES:
        raise AttributeError(name)
    import importlib

    return getattr(importlib.import_module(_HOMES[name]), name)
