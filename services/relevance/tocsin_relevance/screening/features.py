"""Records as vectors. They depend on no decision, so they are made once, when citations are imported.

A vector has four parts: the stems of title and abstract with their pairs, the title's runs of four characters, the
record's main themes by latent semantic analysis (Deerwester and others 1990), and the sum of its words' vectors. The
last three let a record that has nothing but a title resemble others. Terms are hashed, so that millions of pairs need
no vocabulary.
"""

import io
import re
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack, vstack

from tocsin_common.slices import slices
from tocsin_common.text import content_words, singular, words
from tocsin_common.tfidf import Vocabulary, inverse_frequencies, weigh
from tocsin_relevance.reading import Cue, Reading
from tocsin_relevance.screening.word_vectors import word_vectors
from tocsin_relevance.vectors import unit_rows

RANKER = "svm-2"
"""Names the features and the ranking together, in the record of each decision."""

_SHARES = 0.68, 0.18, 0.04, 0.1
"""Of the stems, the title, the themes and the meaning in a vector's squared length."""
_STEM_LETTERS = 6
_RUN_LETTERS = 4
_THEMES = 32
_BUCKET_BITS = 23
_CHUNK = 4000
_CUES_FOR, _CUES_AGAINST = 8, 3
_WORD = re.compile(r"[^\W_]+")


class Features(NamedTuple):
    """One row a record and, last, one for the criteria, which is empty if there are none."""

    vectors: csr_matrix
    buckets: NDArray[np.int32]
    """The hashes of the stems and pairs, which are the first columns."""

    @classmethod
    def of(cls, records: Sequence[tuple[str, str]], criteria: str = "") -> Self:
        """From each record's title and abstract."""
        records = [*records, (criteria, "")]
        seen: defaultdict[str, int] = defaultdict(count().__next__)
        hashes = array("I")
        terms, contents = [], []
        for chunk in slices(records, _CHUNK):
            known = len(seen)
            tokens, rows = _numbered((f"{title} {text}" for title, text in chunk), seen)
            hashes.extend(map(_stem_hash, list(seen)[known:]))
            stems, paired = np.array(hashes, np.uint32)[tokens], rows[1:] == rows[:-1]
            buckets = np.append(_bucket(stems), _bucket(_pairs(stems))[paired])
            terms.append(_counted(np.append(rows, rows[1:][paired]), buckets, (len(chunk), 1 << _BUCKET_BITS)))
            contents.append(_counted(rows, tokens, (len(chunk), len(seen))))
        for part in contents:
            part.resize(part.shape[0], len(seen))
        counts = vstack(contents, format="csr")
        del contents
        dense = [slices(part(counts, list(seen)), _CHUNK) for part in (_themes, _meanings)]
        del counts
        title_counts = Vocabulary.fit(_title_terms(title) for title, _ in records)[1]
        titles, _ = _weighed([title_counts[rows] for rows in slices(np.arange(len(records)), _CHUNK)])
        stemmed, buckets = _weighed(terms)
        # A chunk at a time, so that no more than two copies of the vectors are ever held.
        chunks = [_joined(*parts) for parts in zip(stemmed, titles, *dense, strict=True)]
        return cls(vstack(chunks, format="csr"), buckets)

    def dump(self) -> bytes:
        file, vectors = io.BytesIO(), self.vectors
        parts = {"data": vectors.data, "indices": vectors.indices, "indptr": vectors.indptr, "shape": vectors.shape}
        np.savez(file, buckets=self.buckets, **parts)
        return file.getvalue()

    @classmethod
    def load(cls, content: bytes) -> Self:
        with np.load(io.BytesIO(content)) as saved:
            vectors = csr_matrix((saved["data"], saved["indices"], saved["indptr"]), tuple(saved["shape"]))
            return cls(vectors, saved["buckets"])


def cues(reading: Reading, contributions: Mapping[int, float]) -> list[Cue]:
    """Where the stems and pairs that moved a record most first stand in its abstract or, failing that, its title."""
    text, body = reading.text, reading.body
    strongest: dict[int, Cue] = {}
    for start, end in ((body, len(text)), (0, body)):
        found = list(_WORD.finditer(text, start, end))
        stems = np.array([_stem_hash("".join(words(word[0]))) for word in found], np.uint32)
        for length, buckets in enumerate((_bucket(stems), _bucket(_pairs(stems)))):
            for first, last, bucket in zip(found, found[length:], buckets.tolist(), strict=False):
                if bucket not in strongest and content_words(first[0]) and content_words(last[0]):
                    strongest[bucket] = Cue(first.start(), last.end(), contributions.get(bucket, 0))
    chosen: list[Cue] = []
    room = {True: _CUES_FOR, False: _CUES_AGAINST}
    for cue in sorted(strongest.values(), key=lambda cue: -abs(cue.weight)):
        if cue.weight and room[cue.weight > 0] and all(cue.end <= one.start or one.end <= cue.start for one in chosen):
            room[cue.weight > 0] -= 1
            chosen.append(cue)
    return chosen


def _numbered(texts: Iterable[str], seen: Mapping[str, int]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The number of every word of the texts, and the text that it is in."""
    tokens, lengths = array("i"), []
    for said in map(words, texts):
        tokens.extend(map(seen.__getitem__, said))
        lengths.append(len(said))
    return np.asarray(tokens), np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)


def _title_terms(title: str) -> list[str]:
    """Its content words, and each one's runs of letters after a "#"."""
    found = content_words(title)
    padded = map("<{}>".format, found)
    return found + [f"#{word[at : at + _RUN_LETTERS]}" for word in padded for at in range(len(word) - _RUN_LETTERS + 1)]


def _stem_hash(word: str) -> int:
    return zlib.crc32(singular(word)[:_STEM_LETTERS].encode())


def _pairs(stems: NDArray[np.uint32]) -> NDArray[np.uint32]:
    return stems[:-1] * np.uint32(0x01000193) + stems[1:]


def _bucket(hashes: NDArray[np.uint32]) -> NDArray[np.int32]:
    return ((hashes * np.uint32(0x9E3779B1)) >> np.uint32(32 - _BUCKET_BITS)).astype(np.int32)


def _counted(rows: NDArray, columns: NDArray, shape: tuple[int, int]) -> csr_matrix:
    return csr_matrix((np.ones(len(rows), np.float32), (rows, columns)), shape)


def _weighed(parts: list[csr_matrix]) -> tuple[Iterator[csr_matrix], NDArray[np.int32]]:
    """Counts, in parts that it uses up, as tf-idf rows; and the columns that are kept.

    A term of one record alone counts in that row's length, and is then dropped, as it links the record to no other.
    """
    holders = np.zeros(parts[0].shape[1], np.int32)
    for part in parts:
        np.add.at(holders, part.indices, np.int32(1))
    rows = np.float32(sum(part.shape[0] for part in parts))
    idf = 1 + np.log((1 + rows) / (1 + holders.astype(np.float32)))
    kept = np.flatnonzero(holders > 1).astype(np.int32)
    return (weigh(parts.pop(0), idf)[:, kept] for _ in range(len(parts))), kept


def _joined(*parts: csr_matrix | NDArray[np.float32]) -> csr_matrix:
    scaled = [csr_matrix(part) * share**0.5 for part, share in zip(parts, _SHARES, strict=True)]
    return hstack(scaled, format="csr", dtype=np.float32)


def _themes(counts: csr_matrix, vocabulary: list[str]) -> NDArray[np.float32]:
    """Unit rows over the first singular vectors of the content words, by a randomised range finder."""
    telling = np.array([bool(content_words(word)) for word in vocabulary], bool)
    counts = counts[:, np.flatnonzero(telling & (np.bincount(counts.indices, minlength=len(vocabulary)) > 1))]
    if min(counts.shape) <= 2 * _THEMES:
        return np.zeros((counts.shape[0], 0), np.float32)
    vectors = weigh(counts, inverse_frequencies(counts))
    basis = np.random.default_rng(0).standard_normal((vectors.shape[1], 2 * _THEMES), np.float32)
    for _ in range(3):
        basis = np.linalg.qr(vectors.T @ (vectors @ basis))[0]
    projected = vectors @ basis
    themes = projected @ np.linalg.eigh(projected.T @ projected)[1][:, -_THEMES:]
    return unit_rows(themes)


def _meanings(counts: csr_matrix, vocabulary: list[str]) -> NDArray[np.float32]:
    """Unit rows of the weighted sums of word vectors, less their mean. A record with no known word gets zeros."""
    known, vectors = word_vectors(vocabulary)
    counts = counts[:, known]
    sums = weigh(counts, inverse_frequencies(counts)) @ vectors
    if (worded := counts.getnnz(axis=1) > 0).any():
        sums[worded] -= sums[worded].mean(axis=0)
    return unit_rows(sums)
