"""HSLDA as a coder of text: a vocabulary, several chains whose predictions are averaged, and the paper's ROC curve."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from tocsin_common.errors import InvalidArgument, NotFound
from tocsin_common.progress import Progress, silent
from tocsin_common.tfidf import Vocabulary
from tocsin_icd9.coding import Clue, Coded, Evidence, Passage, Trial, content_clues, judge, strongest
from tocsin_icd9.hslda.model import Hslda, HsldaSettings, used_part
from tocsin_icd9.hslda.refit import refitted
from tocsin_icd9.sparse import largest
from tocsin_icd9.tree import LabelTree, Node

VOCABULARY_SIZE = 10_000
"""The paper's: the words in most documents."""
MAX_WORDS = 20_000
"""Of a longer note, an even sample of this many words is read."""

_MAX_HELD_OUT = 250
_SAMPLING = 0.75
"""Its share of a chain's work, if the chain is then refitted."""
_ARRAYS = ("word_topics", "weights", "prior", "biases")

S = TypeVar("S", list[Clue], NDArray[np.int32])


class Topic(NamedTuple):
    """A topic, a label's weight on it, and its likeliest words."""

    number: int
    weight: float
    words: list[str]


class Roc(NamedTuple):
    """Expected rates at each threshold, and the number of pairs of note and label behind them."""

    true_positive_rates: list[float]
    false_positive_rates: list[float]
    positives: int
    negatives: int


class TopicCoder:
    """`tree` is the whole tree. The chains know only the part of it that training used."""

    def __init__(self, tree: LabelTree, vocabulary: Vocabulary, chains: Sequence[Hslda], threshold: float) -> None:
        self.tree, self.threshold, self._vocabulary, self._chains = tree, threshold, vocabulary, chains
        self._used = chains[0].tree
        self._places = np.array([tree.index[label] for label in self._used.ids])

    @classmethod
    def train(
        cls,
        texts: Iterable[str],
        labels: Sequence[Collection[str]],
        tree: LabelTree,
        *,
        settings: HsldaSettings,
        chains: int,
        min_notes: int,
        progress: Progress = silent,
    ) -> tuple[Self, dict[str, float]]:
        """The coder, and the scores of single chains on the few notes that each leaves out to set the threshold."""
        names = ([clue.name for clue in content_clues(text)] for text in texts)
        vocabulary, counts = Vocabulary.fit(names, min_documents=min_notes, max_terms=VOCABULARY_SIZE)
        if not len(vocabulary):
            raise InvalidArgument(f"No word is in {min_notes} or more of the notes.", reason="NOTHING_TO_LEARN")
        documents = [np.repeat(row.indices, row.data.astype(int)) for row in counts]
        used = used_part(tree, labels, flat=settings.method == "slda")
        leaves = np.flatnonzero(tree.is_leaf[[tree.index[label] for label in used.ids]])
        order = np.random.default_rng(settings.seed).permutation(len(labels))
        size, done = min(_MAX_HELD_OUT, max(1, len(labels) // 10)), [0.0] * chains

        def run(chain: int) -> tuple[Hslda, list[Trial]]:
            def report(share: float) -> None:
                done[chain] = share
                progress(sum(done) / chains, "Sampling")

            held_out, kept = np.split(np.roll(order, -chain * size), [size])
            words, codes = [documents[note] for note in kept], [labels[note] for note in kept]
            own = replace(settings, seed=settings.seed * chains + chain)
            model = _fit_chain(words, codes, used, len(vocabulary), own, report)
            return model, [_trial(model, documents[note], labels[note], leaves) for note in held_out]

        if not len(leaves):
            raise InvalidArgument("None of the codes is a leaf of the tree.", reason="NOTHING_TO_LEARN")
        with ThreadPoolExecutor(min(chains, os.cpu_count() or 1)) as threads:
            models, trials = zip(*threads.map(run, range(chains)), strict=True)
        threshold, scores = judge([trial for own in trials for trial in own])
        return cls(tree, vocabulary, models, threshold), scores

    def code(self, text: str) -> Coded:
        clues, words = self._read(text)
        topics = [chain.token_topics(words) for chain in self._chains]
        scores = np.zeros(len(self.tree))
        scores[self._places] = self._probabilities(topics)

        def explain(code: int) -> Evidence:
            """The words whose topics weigh most along the code's path, above those of an average word."""
            if (number := self._used.index.get(self.tree.ids[code])) is None:
                return Evidence()
            path, pulls = [*self._used.ancestors(number), number], np.zeros(len(words))
            for chain, chances in zip(self._chains, topics, strict=True):
                weights = chain.weights[path].sum(axis=0)
                pulls += (chances @ weights - weights @ chain.prior / chain.prior.sum()) / len(words) / len(topics)
            best = largest(pulls, 50)
            firsts = best[np.unique(words[best], return_index=True)[1]]
            return Evidence(strongest([Passage(clues[at].start, clues[at].end, pulls[at]) for at in firsts]))

        return Coded(scores, explain)

    def topics(self, label: str, *, count: int, words: int) -> list[Topic]:
        """The first chain's topics on which a label's regression puts most weight."""
        if label not in self._used.index:
            raise NotFound(f"No training note had the code {label[:40]!r}.", reason="CODE_NOT_TRAINED", field="code")
        chain = self._chains[0]
        weights = chain.weights[self._used.index[label]]
        return [
            Topic(
                topic + 1,
                float(weights[topic]),
                [self._vocabulary.terms[word] for word in largest(chain.word_topics[:, topic], words)],
            )
            for topic in largest(weights, count, above=-np.inf).tolist()
        ]

    def roc(self, cases: Iterable[tuple[str, Collection[str]]], thresholds: Sequence[float]) -> Roc:
        """The paper's curve. A note's codes are positive, their ancestors ignored, and all other labels negative."""
        sums, pairs = np.zeros((2, len(thresholds))), np.zeros(2, int)
        for text, labels in cases:
            words, given = self._read(text)[1], [self.tree.index[label] for label in labels]
            topics = [chain.token_topics(words) for chain in self._chains]
            sides = np.array([np.isin(self._places, given), ~np.isin(self._places, list(self.tree.closure(given)))])
            sums += sides @ np.array([self._probabilities(topics, threshold) for threshold in thresholds]).T
            pairs += sides.sum(axis=1)
        hits, false_alarms = (sums / np.maximum(pairs, 1)[:, None]).tolist()
        return Roc(hits, false_alarms, *pairs.tolist())

    def state(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """What to save: arrays, and JSON values."""
        names = [name for name in _ARRAYS if getattr(self._chains[0], name) is not None]
        arrays = {name: np.stack([getattr(chain, name) for chain in self._chains]) for name in names}
        values = {"tree": self.tree.state(), "used": self._used.state(), "words": self._vocabulary.terms}
        return arrays, values | {"threshold": self.threshold}

    @classmethod
    def from_state(cls, arrays: Mapping[str, Any], values: Mapping[str, Any]) -> Self:
        """The coder that gave this `state`."""
        used = LabelTree([Node(*row) for row in values["used"]])
        stacks = [arrays[name] for name in _ARRAYS if name in arrays]
        chains = [Hslda(used, *parts) for parts in zip(*stacks, strict=True)]
        return cls(LabelTree.from_state(values["tree"]), Vocabulary(values["words"]), chains, values["threshold"])

    def _read(self, text: str) -> tuple[list[Clue], NDArray[np.int32]]:
        columns = self._vocabulary.columns
        clues = _thinned([clue for clue in content_clues(text) if clue.name in columns])
        return clues, np.array([columns[clue.name] for clue in clues], np.int32)

    def _probabilities(self, topics: Sequence[NDArray[np.float32]], threshold: float = 0.0) -> NDArray[np.float64]:
        each = zip(self._chains, topics, strict=True)
        return np.mean([chain.probabilities(chain.shares(own), threshold=threshold) for chain, own in each], axis=0)


def _fit_chain(
    documents: Sequence[NDArray[np.int32]],
    labels: Sequence[Collection[str]],
    tree: LabelTree,
    vocabulary_size: int,
    settings: HsldaSettings,
    report: Callable[[float], object],
) -> Hslda:
    """The paper's setting, which has no negative examples, is not refitted."""
    fit = partial(Hslda.fit, documents, labels, tree, vocabulary_size=vocabulary_size, settings=settings)
    if not settings.negatives:
        return fit(progress=report)
    chain = fit(progress=lambda done: report(_SAMPLING * done))
    thinned = [_thinned(words) for words in documents]
    return refitted(chain, thinned, labels, lambda done: report(_SAMPLING + (1 - _SAMPLING) * done))


def _thinned(words: S) -> S:
    return words[:: 1 + len(words) // (MAX_WORDS + 1)]


def _trial(model: Hslda, words: NDArray[np.int32], labels: Collection[str], leaves: NDArray[np.intp]) -> Trial:
    chances = model.probabilities(model.shares(model.token_topics(words)))
    right = np.isin(leaves, [model.tree.index[label] for label in labels])
    return Trial(chances[leaves], right, int(right.sum()))
