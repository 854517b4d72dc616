"""Filters as saved models. A kind's module is imported only when a model of that kind is loaded."""

import importlib
from collections.abc import Collection
from typing import Any, NamedTuple

from tocsin_relevance.reading import Filter, State

KIND = "filter"

_TYPES = {
    "WordFilter": "words",
    "SentenceFilter": "sentences",
    "KernelFilter": "kernel",
    "CorrectedFilter": "corrected",
}


class StoredFilter(NamedTuple):
    filter: Filter
    languages: Collection[str]
    """The languages of its training data. It gives no verdict on any other."""
    parses: bool = False
    """Whether it needs its readings parsed."""

    def state(self) -> State:
        values, arrays = typed_state(self.filter)
        return values | {"languages": sorted(self.languages), "parses": self.parses}, arrays


def restore(values: dict[str, Any], arrays: dict[str, Any]) -> StoredFilter:
    return StoredFilter(from_typed_state(values, arrays), frozenset(values["languages"]), values["parses"])


def typed_state(trained: Filter) -> State:
    values, arrays = trained.state()
    return {"type": type(trained).__name__, "filter": values}, arrays


def from_typed_state(values: dict[str, Any], arrays: dict[str, Any]) -> Filter:
    module = importlib.import_module(f"tocsin_relevance.filters.{_TYPES[values['type']]}")
    return getattr(module, values["type"]).from_state(values["filter"], arrays)
