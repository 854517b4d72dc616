"""Sentence embeddings from all-MiniLM-L6-v2 (Reimers and Gurevych 2019), quantised, on onnxruntime.

The libraries come with the `all` extra. The model (23 MB) is downloaded into the user's cache folder on first use,
unless TOCSIN_EMBEDDINGS names a folder that holds its two files.
"""

import functools
import hashlib
import json
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tocsin_common.errors import FailedPrecondition
from tocsin_common.extras import require
from tocsin_common.settings import cache_folder
from tocsin_common.slices import slices

MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
MAX_TOKENS = 256
MAX_CACHED_VECTORS = 250_000

_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_MIDDLE_OUTPUT = b"/encoder/layer.3/output/LayerNorm/Add_1_output_0"
_MIDDLE_WEIGHT = 2  # its vectors lie closer together than the last layer's
_LIBRARIES = ("onnxruntime", "tokenizers")
_CHARACTERS_A_TOKEN = 16  # generous: it only spares the tokenizer text that would be cut off anyway
_CHUNK = 256


def installed() -> bool:
    """Whether the libraries are there. The model may still have to be downloaded."""
    return all(find_spec(name) for name in _LIBRARIES)


def available() -> bool:
    """Whether `embed` will work. Downloads the model if need be."""
    try:
        _model_files()
    except FailedPrecondition:
        return False
    return True


def embed(
    texts: Sequence[str],
    *,
    cache: bool = False,
    two_layers: bool = False,
    max_tokens: int = MAX_TOKENS,
    progress: Callable[[int], object] | None = None,
) -> NDArray[np.float32]:
    """One row of unit length for each text, from its first `max_tokens` word pieces.

    A text's vector depends on no other text, and is the same with and without the cache. `cache` keeps vectors in the
    user's cache folder; a vector gives away much of its text, so never ask for that with clinical notes.
    `two_layers` gives twice as many columns: the usual vector says what a text is about, and the mean of the fourth
    of the six layers adds more of how it is said, such as who is ill.
    `progress` is called with the number of texts done so far.
    """
    vectors = np.empty((len(texts), DIMENSIONS * (1 + two_layers)), np.float32)
    done = 0
    for whole, rows in zip(slices(texts, _CHUNK), slices(vectors, _CHUNK), strict=True):
        chunk = [text[: max_tokens * _CHARACTERS_A_TOKEN] for text in whole]
        keys = [_key(text, max_tokens, two_layers) for text in chunk]
        known = _recall(keys) if cache else {}
        missing = {key: text for key, text in zip(keys, chunk, strict=True) if key not in known}
        if missing:
            fresh = dict(zip(missing, _encoder(two_layers).encode(list(missing.values()), max_tokens), strict=True))
            known |= fresh
            if cache:
                _remember(fresh)
        rows[:] = np.frombuffer(b"".join(known[key] for key in keys), "<f2").reshape(rows.shape)
        done += len(rows)
        if progress:
            progress(done)
    return vectors


def word_pieces() -> list[str]:
    """The model's vocabulary, with the commoner of its whole words first."""
    numbers = json.loads(_model_files()[1].read_bytes())["model"]["vocab"]
    return sorted(numbers, key=numbers.get)


class _Encoder:
    def __init__(self, model: bytes, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()

    def encode(self, texts: list[str], max_tokens: int) -> Iterator[bytes]:
        # The quantised model scales its activations over a whole batch, so batching would let a text's neighbours
        # change its vector. Texts run one at a time instead, side by side on the cores.
        with ThreadPoolExecutor(min(len(texts), os.cpu_count() or 1, 8)) as threads:
            return threads.map(functools.partial(self._encode_one, max_tokens=max_tokens), texts)

    def _encode_one(self, text: str, max_tokens: int) -> bytes:
        *pieces, end = self._tokenizer.encode(text).ids
        ids = np.array([[*pieces[: max_tokens - 1], end]], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        last, *middle = (_unit(layer[0].mean(axis=0)) for layer in self._session.run(None, inputs))
        vector = _unit(np.append(last, _MIDDLE_WEIGHT * middle[0])) if middle else last
        return vector.astype("<f2").tobytes()


def _unit(vector: NDArray) -> NDArray:
    return vector / np.linalg.norm(vector)


@functools.cache
def _encoder(two_layers: bool) -> _Encoder:
    model, tokenizer = _model_files()
    return _Encoder(model.read_bytes() + (_as_output(_MIDDLE_OUTPUT) if two_layers else b""), tokenizer)


def _as_output(name: bytes) -> bytes:
    """ONNX's `ModelProto(graph={output: [{name: ...}]})`. Protobuf merges it into a model that it is appended to."""
    for field in (1, 12, 7):
        name = bytes([field << 3 | 2, len(name)]) + name
    return name


def _model_files() -> list[Path]:
    for library in _LIBRARIES:
        require(library, "Embedding text")
    return list(map(_model_file, _FILES))


def _model_file(name: str) -> Path:
    if folder := os.environ.get("TOCSIN_EMBEDDINGS"):
        if not (path := Path(folder, name)).is_file():
            raise FailedPrecondition(f"TOCSIN_EMBEDDINGS is set, but {path} is missing.", reason="EMBEDDINGS_MISSING")
        return path
    if (path := _folder() / name).is_file():
        return path

    hub = require("huggingface_hub", "Downloading the embedding model")
    try:
        return Path(hub.hf_hub_download(MODEL, name, local_dir=_folder()))
    except Exception as error:  # the hub's client passes on the errors of whichever HTTP library it uses
        raise FailedPrecondition(
            f"The embedding model {MODEL} could not be downloaded ({type(error).__name__}). With no network, copy its "
            f"{' and '.join(_FILES)} into a folder, and name that in TOCSIN_EMBEDDINGS.",
            reason="EMBEDDINGS_MISSING",
        ) from error


def _folder() -> Path:
    return cache_folder() / "all-MiniLM-L6-v2"


def _key(text: str, max_tokens: int, two_layers: bool) -> bytes:
    return hashlib.blake2b(f"{max_tokens}{'+' * two_layers} {text}".encode(), digest_size=16).digest()


def _connect() -> sqlite3.Connection:
    _folder().mkdir(parents=True, exist_ok=True, mode=0o700)
    database = sqlite3.connect(_folder() / "vectors-1.sqlite", timeout=2)
    database.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
        "CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE NOT NULL, vector BLOB NOT NULL)"
    )
    return database


def _recall(keys: list[bytes]) -> dict[bytes, bytes]:
    """The cached vectors among `keys`. A cache that is busy, full or read-only only costs time."""
    with suppress(OSError, sqlite3.Error), closing(_connect()) as database:
        return dict(
            database.execute(f"SELECT key, vector FROM vectors WHERE key IN ({','.join('?' * len(keys))})", keys)
        )
    return {}


def _remember(vectors: dict[bytes, bytes]) -> None:
    with suppress(OSError, sqlite3.Error), closing(_connect()) as database, database:
        database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", vectors.items())
        database.execute(
            "DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?", (MAX_CACHED_VECTORS,)
        )
