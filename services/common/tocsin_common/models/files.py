"""A model's folder: `manifest.json`, `values.json.gz` and `arrays.npz`. Reading it runs no code."""

import gzip
import io
import json
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from google.protobuf.json_format import Parse

from tocsin.v1.models_pb2 import Model
from tocsin_common.errors import DataLoss
from tocsin_common.files import atomic_write
from tocsin_common.rpc.messages import to_json

MANIFEST, VALUES, ARRAYS = "manifest.json", "values.json.gz", "arrays.npz"
# zipfile raises a RuntimeError for a damaged header that asks for a password or an unknown method.
_DAMAGE = (FileNotFoundError, EOFError, ValueError, RuntimeError, gzip.BadGzipFile, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class ModelData:
    """What training made: NumPy arrays by name, and JSON values such as vocabularies and thresholds."""

    arrays: dict[str, Any] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)


def pack(manifest: Model, data: ModelData) -> dict[str, bytes]:
    """A folder's files, by name. The same model always gives the same bytes."""
    import numpy as np

    arrays = io.BytesIO()
    np.savez_compressed(arrays, allow_pickle=False, **data.arrays)
    return {
        ARRAYS: arrays.getvalue(),
        VALUES: gzip.compress(json.dumps(data.values).encode(), compresslevel=6, mtime=0),
        MANIFEST: json.dumps(to_json(manifest), indent=2).encode() + b"\n",
    }


def unpack(read: Callable[[str], bytes], name: str) -> ModelData:
    """The data of the model `name`, whose files `read` gives."""
    import numpy as np

    try:
        with np.load(io.BytesIO(read(ARRAYS)), allow_pickle=False) as arrays:
            return ModelData(dict(arrays), json.loads(gzip.decompress(read(VALUES))))
    except _DAMAGE:
        raise DataLoss(
            f"The files of the model {name} are missing or damaged. "
            "Go back to another version with `tocsin models`, or train it again.",
            reason="MODEL_DAMAGED",
        ) from None


def write_shipped(folder: Path, manifest: Model, data: ModelData) -> None:
    """Write a model that ships with a service, to `shipped/NAME` in the service's package."""
    complete = Model(name=folder.name, format=1, shipped=True)
    complete.MergeFrom(manifest)
    for name, content in pack(complete, data).items():
        with atomic_write(folder / name) as file:
            file.write(content)


def read_manifest(folder: Path) -> Model:
    return Parse((folder / MANIFEST).read_bytes(), Model())
