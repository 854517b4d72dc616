"""A shipped table of what English words mean, by which "gastric" is near "stomach".

Each vector is the sentence embedding of one word, cut down and rounded by `tools/models/word_vectors.py`. Looking
them up needs neither the embedding model nor the time that it takes.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tocsin_common.text import singular

TABLE = Path(__file__).parents[1] / "data" / "word_vectors.npz"


def word_vectors(words: Sequence[str]) -> tuple[list[int], NDArray[np.float32]]:
    """The places of those lower-case words that the table knows, and a row for each."""
    rows, vectors = _table()
    known = {place: rows[key] for place, key in enumerate(map(singular, words)) if key in rows}
    return list(known), vectors[list(known.values())].astype(np.float32)


@cache
def _table() -> tuple[dict[str, int], NDArray[np.int8]]:
    with np.load(TABLE) as saved:
        return {word: row for row, word in enumerate(saved["words"].tobytes().decode().split())}, saved["vectors"]
