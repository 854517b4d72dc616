"""The default tagger: a small network judges what simpler models say of each likely tag.

The network is shared by all tags, so what it learns on common tags, such as how much a tag's name in the title
counts, serves the rare ones. It is trained on testimony about pages that the witnesses had not seen
(Wolpert, "Stacked generalization", 1992).
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, vstack
from scipy.special import expit

from tocsin_common.errors import InvalidArgument
from tocsin_common.progress import Progress, part
from tocsin_common.text import content_words
from tocsin_topics.matrices import column_sums, row_sums, scale_columns
from tocsin_topics.tagging.pages import Page, in_batches, page_measures, parts_of
from tocsin_topics.tagging.terms import MAX_CHARACTERS, Tokens
from tocsin_topics.tagging.views import Viewer, Views
from tocsin_topics.tagging.witnesses import Witnesses

_FOLDS = 5
_PAGES_TO_RETRAIN = 35_000
"""A large collection gives the judge enough from fewer folds."""
_MAX_JUDGED_PAGES = 8000
_HIDDEN_UNITS = 48
_STEPS = 3000
_LEAST_SCORE = 0.1
_UNSEEN_TAGS = 0.7


@dataclass(frozen=True)
class Judge:
    """A network with one hidden layer, from a candidate's features to the chance that the page has the tag."""

    hidden_weights: NDArray[np.float32]
    hidden_biases: NDArray[np.float32]
    weights: NDArray[np.float32]
    bias: float

    @classmethod
    def fit(cls, features: NDArray[np.float32], truth: NDArray[np.bool_]) -> Self:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.neural_network import MLPClassifier

        features, truth = features.reshape(-1, features.shape[-1]), truth.ravel()
        mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-2
        batch = min(512, len(truth))
        epochs = min(200, -(-_STEPS * batch // len(truth)))
        network = MLPClassifier(
            (_HIDDEN_UNITS,),
            alpha=min(100, 1500 / len(truth) ** 0.9) * batch / 512,
            batch_size=batch,
            learning_rate_init=0.004,
            max_iter=epochs,
            n_iter_no_change=epochs,
            random_state=0,
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit((features - mean) / spread, truth)
        hidden = network.coefs_[0] / spread[:, None]
        return cls(
            hidden, network.intercepts_[0] - mean @ hidden, network.coefs_[1][:, 0], float(network.intercepts_[1][0])
        )

    def __call__(self, features: NDArray[np.float32]) -> NDArray[np.float32]:
        hidden = np.maximum(features.reshape(-1, features.shape[-1]) @ self.hidden_weights + self.hidden_biases, 0)
        return expit(hidden @ self.weights + self.bias).reshape(features.shape[:-1])


@dataclass(frozen=True)
class Stacked:
    viewer: Viewer
    witnesses: Witnesses
    judge: Judge

    @classmethod
    def fit(
        cls, pages: Sequence[Page], tagged: csr_matrix, tags: list[str], progress: Progress, *, embed: bool
    ) -> tuple[Self, dict[str, float]]:
        """The tagger, and its measures on pages that neither the witnesses nor a trial judge had seen."""
        reading = 0.8 if embed else 0.25
        viewer, views = Viewer.fit(pages, tags, part(progress, 0, reading), embed=embed)
        progress = part(progress, reading, 1)
        rows, features, truth = _cross_examine(views, tagged, viewer, parts_of(pages, _FOLDS), part(progress, 0, 0.6))
        progress(0.6, "Weighing the evidence")
        aside = parts_of([pages[row] for row in rows], 3) == 0
        if any(len(np.unique(answers)) < 2 for answers in (truth, truth[~aside])):
            raise InvalidArgument(
                "There is nothing to learn: some tag must be on several pages, and not on all.",
                reason="TOO_FEW_EXAMPLES",
            )
        chosen = cls.assign(Judge.fit(features[~aside], truth[~aside])(features[aside]))
        measures = page_measures((chosen & truth[aside]).sum(axis=1), chosen.sum(axis=1), row_sums(tagged[rows[aside]]))
        judge = Judge.fit(features, truth)
        progress(0.8, "Learning from all pages")
        return cls(viewer, Witnesses.fit(views, tagged, viewer.names), judge), measures

    def score(self, pages: Sequence[Page]) -> NDArray[np.float32]:
        views = self.viewer.view(pages)
        tags, features = self.witnesses.testify(views, self.viewer.names)
        scores = np.zeros((len(pages), len(self.witnesses.habits)), np.float32)
        np.put_along_axis(scores, tags, self.judge(features), axis=1)
        scores[views.lengths == 0] = 0
        return scores

    @staticmethod
    def assign(scores: NDArray[np.float32]) -> NDArray[np.bool_]:
        """As many of each page's best tags as give the highest expected F1, leaving out the hopeless."""
        ranked = -np.sort(-scores, axis=1)
        expected_tags = ranked.sum(axis=1, keepdims=True) + _UNSEEN_TAGS
        last = np.argmax(ranked.cumsum(axis=1) / (np.arange(1, scores.shape[1] + 1) + expected_tags), axis=1)
        return scores >= np.maximum(ranked[np.arange(len(scores)), last], _LEAST_SCORE)[:, None]

    def word_weights(self, page: Page, tags: Sequence[int]) -> tuple[list[str], NDArray]:
        """Each word's and pair's part in the linear models' scores. Words share the terms that they have in common."""
        read = [content_words(part[:MAX_CHARACTERS]) for part in page]
        pairs = sorted({" ".join(pair) for words in read for pair in pairwise(words)})
        words, terms = sorted({word for words in read for word in words}), self.viewer.terms
        vector = self.viewer.view([page]).vectors
        holds = terms.count(Tokens.read(words + pairs))[:, vector.indices].sign()
        only_pairs = scale_columns(holds[len(words) :], vector.indices >= len(terms.forms))
        holds = vstack([holds[: len(words)], only_pairs], format="csr")
        parts = scale_columns(holds, vector.data / np.maximum(column_sums(holds), 1))
        return words + pairs, parts @ self.witnesses.weights[vector.indices][:, tags].toarray()


def _cross_examine(
    views: Views, tagged: csr_matrix, viewer: Viewer, folds: NDArray, progress: Progress
) -> tuple[NDArray, NDArray[np.float32], NDArray[np.bool_]]:
    """Rows of pages, the testimony on each by witnesses that had not seen it, and which candidates were right."""
    needed = min(_FOLDS, max(1, _PAGES_TO_RETRAIN // len(folds)))
    rows, features, truth = [], [], []
    for fold in range(needed):
        progress(fold / needed, "Testing on pages set aside")
        witnesses = Witnesses.fit(views.take(folds != fold), tagged[folds != fold], viewer.names)
        # A tag that only the pages set aside have would give itself away by being unknown to the witnesses.
        known = witnesses.tagged.getnnz(axis=0) > 0
        unseen = np.flatnonzero(folds == fold)[:_MAX_JUDGED_PAGES]
        for batch in in_batches(len(unseen)):
            tags, testimony = witnesses.testify(views.take(unseen[batch]), viewer.names)
            features.append(testimony)
            truth.append(np.take_along_axis(tagged[unseen[batch]].toarray(), tags, axis=1) * known[tags] > 0)
        rows.append(unseen)
    return np.concatenate(rows), np.concatenate(features), np.concatenate(truth)
