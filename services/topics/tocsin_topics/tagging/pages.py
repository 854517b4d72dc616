"""Pages as taggers see them, and how tagging is measured."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_topics.matrices import row_sums

BATCH = 500
"""How many pages are scored at once. It bounds the dense matrices of pages by tags."""


class Page(NamedTuple):
    title: str
    text: str


def parts_of(pages: Sequence[Page], parts: int) -> NDArray[np.intp]:
    """Which of some equal parts each page is in. Copies of a page share a part, so none is tested on its twin."""
    hashes = [zlib.crc32(f"{page.title}\n{page.text}".encode()) for page in pages]
    return np.unique(hashes, return_inverse=True)[1] % parts


def in_batches(count: int) -> Iterable[slice]:
    return (slice(start, start + BATCH) for start in range(0, count, BATCH))


def page_measures(right: NDArray, assigned: NDArray, true: NDArray) -> dict[str, float]:
    """Precision, recall and F1, each the mean over pages, from each page's numbers of tags."""
    return {
        "precision": float(np.mean(right / np.maximum(assigned, 1))),
        "recall": float(np.mean(right / np.maximum(true, 1))),
        "f1": float(np.mean(2 * right / np.maximum(assigned + true, 1))),
    }


def tally(assigned: NDArray[np.bool_], tagged: csr_matrix) -> NDArray:
    """The three arguments of `page_measures`, as rows."""
    return np.stack([row_sums(tagged.multiply(assigned)), assigned.sum(axis=1), row_sums(tagged)])
