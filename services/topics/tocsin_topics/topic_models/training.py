"""Fitting topic models.

LDA is gensim's online variational Bayes (Hoffman, Blei and Bach 2010) and LSA its incremental SVD (Řehůřek 2011):
both stream from disk. PLDA is `tocsin_common.plda`, which holds the counts in memory.
"""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, vstack

from tocsin_common.errors import InvalidArgument
from tocsin_common.extras import require
from tocsin_common.progress import Progress, part, silent
from tocsin_common.tfidf import weigh
from tocsin_topics.topic_models.model import TopicModel, Topics
from tocsin_topics.topic_models.spool import Spool

METHODS = ("lda", "lsa", "plda")
MAX_TOPICS = 500
MAX_LABELLED_TOPICS = 2000
MAX_DOCUMENTS = 1_000_000
_MAX_CELLS = 200_000_000
_COHERENCE_WORDS = 10
_DOCUMENTS_TO_SEE = 30_000
_MAX_PASSES = 15


class Text(NamedTuple):
    text: str
    id: str = ""
    headline: str = ""
    day: int = 0
    labels: Sequence[str] = ()
    url: str = ""


def check_method(method: str) -> str:
    """The method's name, or the default's if it is empty."""
    if method not in ("", *METHODS):
        raise InvalidArgument(
            f"There is no topic model {method[:60]!r}. There are: {', '.join(METHODS)}.", field="method"
        )
    return method or METHODS[0]


def train(
    texts: Iterable[Text],
    *,
    method: str,
    topics: int,
    topics_per_label: int = 1,
    seed: int = 0,
    progress: Progress = silent,
) -> TopicModel:
    """A model of the texts, which are read once. For PLDA, `topics` counts the background's."""
    read: list[Text] = []

    def bodies() -> Iterator[str]:
        for text in texts:
            progress(0, "Counting words")
            read.append(text._replace(text=""))
            yield text.text

    with tempfile.TemporaryFile() as file:
        spool = Spool(bodies(), file)
        if spool.documents < 2 or len(spool.vocabulary) < 2:
            raise InvalidArgument(
                "A topic model needs several documents that share some words.", reason="TOO_FEW_EXAMPLES"
            )
        labels = [text.labels for text in read] if method == "plda" else []
        _check_size(len(read), topics + topics_per_label * len({label for own in labels for label in own}))
        fitting = part(progress, 0.1, 0.85)
        if method == "plda":
            found, owners = _plda(spool, labels, topics, topics_per_label, seed, fitting)
        else:
            found = (_lda if method == "lda" else _lsa)(spool, topics, seed % 2**32, fitting)
            owners = [""] * found.word_topics.shape[1]
        progress(0.85, "Placing documents")
        places = np.vstack([found.place(counts).astype(np.float16) for counts in spool])
        coherences = coherence(spool, found.top_words(_COHERENCE_WORDS))
    days = np.array([text.day for text in read], np.int32)
    ids, headlines = [text.id for text in read], [text.headline for text in read]
    urls = [text.url if text.id else "" for text in read]
    return TopicModel(spool.vocabulary, found, owners, coherences, places, days, ids, headlines, urls)


def coherence(batches: Iterable[csr_matrix], words: NDArray) -> NDArray:
    """Each row of words' mean normalised pointwise mutual information (Bouma 2009), by the documents that hold them."""
    together, documents = np.zeros((*words.shape, words.shape[1])), 0
    for counts in batches:
        held = counts.sign().tocsc()
        documents += counts.shape[0]
        for topic, columns in enumerate(words):
            own = held[:, columns].toarray()
            together[topic] += own.T @ own
    first, second = np.triu_indices(words.shape[1], 1)
    both = together[:, first, second] / documents
    expected = together[:, first, first] * together[:, second, second] / documents**2
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.select([both == 0, both == 1], [-1, 1], np.log(both / expected) / -np.log(both)).mean(axis=1)


def _check_size(documents: int, topics: int) -> None:
    if topics > MAX_LABELLED_TOPICS or documents * topics > _MAX_CELLS:
        raise InvalidArgument(
            f"That makes {topics:,} topics for {documents:,} documents. The limits are {MAX_LABELLED_TOPICS:,} topics, "
            f"and {_MAX_CELLS:,} for the two multiplied.",
            reason="TOO_MANY_TOPICS",
        )


class _Corpus:
    """A spool in the form that gensim reads."""

    def __init__(
        self, spool: Spool, passes: int, progress: Progress, weights: Callable[[csr_matrix], csr_matrix]
    ) -> None:
        self._spool, self._progress, self._weights = spool, progress, weights
        self._done, self._total = 0, passes * spool.documents

    def __len__(self) -> int:
        return self._spool.documents

    def __iter__(self) -> Iterator[list[tuple[int, float]]]:
        for batch in map(self._weights, self._spool):
            self._progress(min(self._done / self._total, 1), "Fitting topics")
            self._done += batch.shape[0]
            entries = list(zip(batch.indices.tolist(), batch.data.tolist(), strict=True))
            yield from (entries[batch.indptr[row] : batch.indptr[row + 1]] for row in range(batch.shape[0]))


def _lda(spool: Spool, topics: int, seed: int, progress: Progress) -> Topics:
    passes = min(-(-_DOCUMENTS_TO_SEE // spool.documents), _MAX_PASSES)
    model = require("gensim.models", "LDA").LdaModel(
        _Corpus(spool, passes, progress, lambda counts: counts),
        num_topics=topics,
        id2word=dict(enumerate(spool.vocabulary.terms)),
        passes=passes,
        eval_every=None,
        random_state=seed,
    )
    return Topics(np.ascontiguousarray(model.get_topics().T, np.float32), alpha=1 / topics)


def _lsa(spool: Spool, topics: int, seed: int, progress: Progress) -> Topics:
    idf = (1 + np.log((1 + spool.documents) / (1 + spool.holders))).astype(np.float32)
    model = require("gensim.models", "LSA").LsiModel(
        _Corpus(spool, 1, progress, lambda counts: weigh(counts, idf)),
        num_topics=topics,
        id2word=dict(enumerate(spool.vocabulary.terms)),
        random_seed=seed,
    )
    axes = model.get_topics()
    # An axis has no sign of its own. Point it toward its weightiest word.
    axes *= np.sign(np.take_along_axis(axes, np.abs(axes).argmax(axis=1)[:, None], axis=1))
    return Topics(np.ascontiguousarray(axes.T, np.float32), idf=idf)


def _plda(
    spool: Spool, labels: Sequence[Sequence[str]], background: int, topics_per_label: int, seed: int, progress: Progress
) -> tuple[Topics, list[str]]:
    from tocsin_common.plda import BACKGROUND, Plda

    model, _ = Plda.fit(
        vstack(list(spool), format="csr"),
        labels,
        topics_per_label=topics_per_label,
        background_topics=background,
        seed=seed % 2**32,
        progress=lambda done: progress(done, "Fitting topics"),
    )
    owners = ["" if owner == BACKGROUND else model.labels[owner] for owner in model.owners]
    return Topics(model.word_topics, model.alpha), owners
