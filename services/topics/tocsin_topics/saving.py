"""Fitted dataclasses as arrays and JSON, which is all that a stored model may hold.

The names of the classes and of their fields are the stored format: renaming one needs a new format number.
"""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from tocsin_common.models import ModelData
from tocsin_common.tfidf import Vocabulary


def to_data(model: object) -> ModelData:
    """A dataclass whose fields are dataclasses, arrays, sparse matrices, vocabularies, lists of these, or JSON."""
    arrays: dict[str, Any] = {}

    def encode(value: Any, path: str) -> Any:
        if isinstance(value, np.ndarray):
            arrays[path] = value
            return {"array": path}
        if isinstance(value, csr_matrix):
            return {"sparse": encode([value.data, value.indices, value.indptr], path), "shape": value.shape}
        if isinstance(value, Vocabulary):
            return {"terms": value.terms}
        if is_dataclass(value):
            parts = {field.name: encode(getattr(value, field.name), f"{path}.{field.name}") for field in fields(value)}
            return {"class": type(value).__name__, "fields": parts}
        if isinstance(value, list):
            return [encode(item, f"{path}.{place}") for place, item in enumerate(value)]
        return {"json": value} if isinstance(value, dict) else value

    return ModelData(arrays, encode(model, "model"))


def from_data(data: ModelData, classes: Iterable[type]) -> Any:
    """The dataclass that `to_data` was given. Nothing but `classes` is ever constructed."""
    allowed = {kind.__name__: kind for kind in classes}

    def decode(value: Any) -> Any:
        match value:
            case {"array": path}:
                return data.arrays[path]
            case {"sparse": parts, "shape": shape}:
                return csr_matrix(tuple(decode(parts)), shape=tuple(shape))
            case {"terms": terms}:
                return Vocabulary(terms)
            case {"class": name, "fields": parts}:
                return allowed[name](**{field: decode(part) for field, part in parts.items()})
            case {"json": plain}:
                return plain
            case list():
                return [decode(item) for item in value]
        return value

    return decode(data.values)
