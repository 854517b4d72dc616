"""A support vector machine over a sum of kernels: phrase trees, dependency trees and word vectors (thesis, 3.5.3)."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common.errors import InvalidArgument
from tocsin_common.text import words
from tocsin_common.tfidf import unit_rows
from tocsin_relevance.filters.features import word_classes
from tocsin_relevance.filters.sentences import best_sentences
from tocsin_relevance.measures import FOLDS, Calibration, assess, assign_folds, check_classes, sigmoid
from tocsin_relevance.reading import Judgement, Reading, State, split_sentences
from tocsin_relevance.trees.kernels import Forest, tree_kernel
from tocsin_relevance.trees.shapes import generalised

MAX_SENTENCES = 8000

_COLUMNS = 1 << 22
_DEGREE = 3
_OUTDATED = -6.0  # in log odds
_SCORED_AT_ONCE = 2000
_FLAGS = {"[not]": "<negation>", "[can]": "<modal>", "[must]": "<modal>", "[will]": "<modal>"}


class Encoded(NamedTuple):
    """Sentences as the kernels read them."""

    forests: dict[str, Forest]
    vectors: csr_matrix


@dataclass(frozen=True)
class Kernel:
    features: Sequence[str] = ("pos", "vec")
    subsets: bool = True
    """Whether the tree kernel is the subset-tree kernel, or else the subtree kernel."""
    generalise: bool = False
    """Whether entities are replaced by their types, and trees cut down to what encloses those."""

    def encode(self, sentences: Sequence[Reading]) -> Encoded:
        """Each reading is one parsed sentence."""
        forests = {}
        for feature, part in (("pos", "phrases"), ("dep", "dependencies")):
            if feature in self.features:
                trees = ((getattr(one.parses[0], part), one.marks if self.generalise else ()) for one in sentences)
                forests[feature] = Forest.of(generalised(tree, marks) for tree, marks in trees)
        bags = [Counter(zlib.crc32(term.encode()) % _COLUMNS for term in self._terms(one)) for one in sentences]
        values = 1 + np.log([count for bag in bags for count in bag.values()])
        entries = (
            values,
            np.array([column for bag in bags for column in bag], np.int32),
            np.cumsum([0, *map(len, bags)]),
        )
        return Encoded(forests, unit_rows(csr_matrix(entries, shape=(len(bags), _COLUMNS))))

    def __call__(self, rows: Encoded, columns: Encoded) -> NDArray[np.float64]:
        """The sum of the normalised kernels. That of the vectors is polynomial, as in the thesis."""
        total = np.zeros((rows.vectors.shape[0], columns.vectors.shape[0]))
        for feature, forest in rows.forests.items():
            total += tree_kernel(forest, columns.forests[feature], subsets=self.subsets)
        if "vec" in self.features:
            total += (((rows.vectors @ columns.vectors.T).toarray() + 1) / 2) ** _DEGREE
        return total

    def _terms(self, sentence: Reading) -> Iterator[str]:
        """Its words, a term for each entity, and whether it has a negation or a modal verb."""
        text = sentence.text
        for mark in sentence.marks:
            yield f"<{mark.type}>"
            if self.generalise:
                text = text[: mark.start] + " " * (mark.end - mark.start) + text[mark.end :]
        found = words(text.replace("n't", " not").replace("n’t", " not"))
        yield from found
        yield from sorted({_flags()[word] for word in found if word in _flags()})


@cache
def _flags() -> dict[str, str]:
    return {word: _FLAGS[name] for word, name in word_classes()[0].items() if name in _FLAGS}


def fit_machine(gram: NDArray, rows: NDArray, labels: NDArray[np.bool_]) -> tuple[NDArray[np.float64], float]:
    """A support vector machine on some of a kernel matrix's rows: a weight for every row, and the bias."""
    from sklearn.svm import SVC

    machine = SVC(kernel="precomputed", class_weight="balanced").fit(gram[np.ix_(rows, rows)], labels)
    weights = np.zeros(len(gram))
    weights[rows[machine.support_]] = machine.dual_coef_[0]
    return weights, float(machine.intercept_[0])


def is_outdated(sentence: Reading) -> bool:
    """The temporal filter: the sentence gives dates, and all are years before its document's."""
    return {mark.detail for mark in sentence.marks if mark.type == "time"} == {"old"}


@dataclass(frozen=True)
class KernelFilter:
    """Its weights are in log odds. It names no driving words, since what it weighs are fragments of trees."""

    kernel: Kernel
    support: Encoded
    weights: NDArray[np.float64]
    bias: float
    threshold: float

    @classmethod
    def train(
        cls, kernel: Kernel, sentences: Sequence[Reading], labels: NDArray[np.bool_]
    ) -> tuple[Self, dict[str, float]]:
        """The filter of some parsed sentences, and its cross-validated figures."""
        check_size(len(sentences))
        check_classes(labels)
        encoded = kernel.encode(sentences)
        gram, folds, held_out = kernel(encoded, encoded), assign_folds(labels), np.zeros(len(labels))
        for fold in range(FOLDS):
            weights, bias = fit_machine(gram, np.flatnonzero(folds != fold), labels[folds != fold])
            held_out[folds == fold] = gram[folds == fold] @ weights + bias
        calibration, threshold, scores = assess(held_out, labels)
        return cls.of(
            kernel, sentences, *fit_machine(gram, np.arange(len(labels)), labels), calibration, threshold
        ), scores

    @classmethod
    def of(
        cls,
        kernel: Kernel,
        sentences: Sequence[Reading],
        weights: NDArray,
        bias: float,
        calibration: Calibration,
        threshold: float,
    ) -> Self:
        support = np.flatnonzero(weights)
        encoded = kernel.encode([sentences[place] for place in support.tolist()])
        return cls(
            kernel,
            encoded,
            calibration.slope * weights[support],
            float(calibration.log_odds(np.array(bias))),
            threshold,
        )

    def judge(self, readings: Sequence[Reading]) -> list[Judgement]:
        sentences = [sentence for reading in readings for sentence in split_sentences(reading)]
        log_odds = np.empty(len(sentences))
        for start in range(0, len(sentences), _SCORED_AT_ONCE):
            part = slice(start, start + _SCORED_AT_ONCE)
            log_odds[part] = self.kernel(self.kernel.encode(sentences[part]), self.support) @ self.weights + self.bias
        outdated = np.array(list(map(is_outdated, sentences)), bool)
        log_odds[outdated] = np.minimum(log_odds[outdated], _OUTDATED)
        counts = np.array([len(reading.sentences) for reading in readings], np.intp)
        best, document_odds = best_sentences(log_odds, counts)
        scores = np.split(sigmoid(log_odds), np.cumsum(counts)[:-1])
        return [
            Judgement(score, (), own.tolist(), "historical" if outdated[place] else "low_score")
            for score, own, place in zip(sigmoid(document_odds).tolist(), scores, best, strict=False)
        ]

    def state(self) -> State:
        vectors = self.support.vectors
        arrays = {"weights": self.weights, "values": vectors.data, "columns": vectors.indices, "ends": vectors.indptr}
        for feature, forest in self.support.forests.items():
            arrays |= {f"{feature}_{name}": array for name, array in forest._asdict().items()}
        return {"kernel": asdict(self.kernel), "bias": self.bias, "threshold": self.threshold}, arrays

    @classmethod
    def from_state(cls, values: dict[str, Any], arrays: dict[str, Any]) -> Self:
        kernel, weights = Kernel(**values["kernel"]), arrays["weights"]
        trees = [feature for feature in kernel.features if feature != "vec"]
        forests = {feature: Forest(*(arrays[f"{feature}_{name}"] for name in Forest._fields)) for feature in trees}
        vectors = csr_matrix((arrays["values"], arrays["columns"], arrays["ends"]), shape=(len(weights), _COLUMNS))
        return cls(kernel, Encoded(forests, vectors), weights, values["bias"], values["threshold"])


def check_size(sentences: int) -> None:
    if sentences > MAX_SENTENCES:
        raise InvalidArgument(
            f"A tree kernel compares every example with every other, so it takes at most {MAX_SENTENCES:,}, "
            f"not {sentences:,}. Train it on a sample, or use the method words or sentences.",
            reason="TOO_MANY_EXAMPLES",
        )
