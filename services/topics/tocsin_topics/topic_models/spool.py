"""Word counts on disk, so that a model can pass over more documents than memory holds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import BinaryIO

import numpy as np
from scipy.sparse import csr_matrix

from tocsin_common.text import content_words
from tocsin_common.tfidf import Vocabulary

MAX_WORDS = 50_000
_BATCH = 2000
_COMMONEST_SHARE = 0.5
_SMALL_COLLECTION = 20


class Spool:
    """Reads texts once into `file`. Each iteration then yields their counts, a batch of rows at a time.

    The vocabulary leaves out words that only one text holds, or more than half of them, unless there are few texts.
    """

    def __init__(self, texts: Iterable[str], file: BinaryIO) -> None:
        self._file = file
        self._batches = 0
        self.documents = 0
        numbers: dict[str, int] = {}
        holders: Counter[str] = Counter()
        texts = iter(texts)
        while batch := list(islice(texts, _BATCH)):
            seen, counts = Vocabulary.fit(map(content_words, batch))
            holders.update(dict(zip(seen.terms, counts.getnnz(axis=0).tolist(), strict=True)))
            columns = np.array([numbers.setdefault(term, len(numbers)) for term in seen.terms], np.int32)
            for part in (counts.data, columns[counts.indices], counts.indptr):
                np.save(file, part)
            self._batches += 1
            self.documents += len(batch)
        small = self.documents < _SMALL_COLLECTION
        usable = (word for word, n in holders.most_common() if small or 1 < n <= _COMMONEST_SHARE * self.documents)
        self.vocabulary = Vocabulary(sorted(islice(usable, MAX_WORDS)))
        self.holders = np.array([holders[word] for word in self.vocabulary.terms])
        self._kept, self._width = [numbers[word] for word in self.vocabulary.terms], len(numbers)

    def __iter__(self) -> Iterator[csr_matrix]:
        position = 0
        for _ in range(self._batches):
            self._file.seek(position)
            values, columns, starts = (np.load(self._file) for _ in range(3))
            position = self._file.tell()
            yield csr_matrix((values, columns, starts), shape=(len(starts) - 1, self._width))[
                :, self._kept
            ].sorted_indices()
