"""Rebuild the word vectors that screening reads: python tools/models/word_vectors.py DATA_FOLDER.

The words are the embedding model's own, and those that recur in the ICD tables, clinical cases and WHO reports.
"""

import gzip
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from tocsin_common import embeddings
from tocsin_common.text import content_words, singular
from tocsin_icd9.gems import table_rows
from tocsin_icd9.matching.concepts import EDITION, word_list
from tocsin_relevance.screening.word_vectors import TABLE

DIMENSIONS = 96
STEP = 0.016
"""Of the rounding. It is a fifth of a coordinate's typical size, and keeps the file small."""


def recurring(texts: Iterable[str], least: int) -> list[str]:
    uses = Counter(word for text in texts for word in set(content_words(text)))
    return sorted(word for word, count in uses.items() if count >= least)


def reports(data: Path) -> Iterator[str]:
    for name in ("codiesp/train", "codiesp/dev", "who-don/reports"):
        with gzip.open(data / f"{name}.jsonl.gz") as lines:
            yield from (json.loads(line)["text"] for line in lines)


def main(data: Path) -> None:
    terms = [row[2] for row in table_rows("terms")] + word_list("clinical_terms.tsv", EDITION).splitlines()
    spellings: dict[str, str] = {}
    for word in (*embeddings.word_pieces(), *recurring(terms, 2), *recurring(reports(data), 3)):
        if word.isascii() and word.isalpha() and len(word) > 2 and content_words(word):
            spellings.setdefault(singular(word), word)
    keys = sorted(spellings)
    vectors = embeddings.embed([spellings[key] for key in keys], cache=True)
    vectors -= vectors.mean(axis=0)
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, -DIMENSIONS:]
    rounded = np.asfortranarray(np.round(vectors @ axes / STEP).astype(np.int8))  # columns compress better
    np.savez_compressed(TABLE, words=np.frombuffer(" ".join(keys).encode(), np.uint8), vectors=rounded)
    print(f"word vectors: {len(keys):,} words, {TABLE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
