"""Fitting, for each code, a linear support vector machine and a list of cue features."""

from collections.abc import Iterable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common.jit import vectorised
from tocsin_common.tfidf import inverse_frequencies, weigh
from tocsin_icd9.sparse import columns_of, entries, largest
from tocsin_icd9.stack.model import Learnt

_COST = 1.0
_BIAS_FEATURE = 0.4
_EPOCHS = 5
_WEIGHTS_A_CODE = 400
_CUES_A_CODE = 25
_MAX_POSITIVES = 3000
_LEAST_NEGATIVES = 3000

Row = tuple[NDArray[np.integer], NDArray[np.number]]


def learn(counts: csr_matrix, labels: csr_matrix, rng: Generator) -> Learnt:
    """From notes by features, and notes by the tree's nodes."""
    notes, width = counts.shape
    idf = inverse_frequencies(counts)
    vectors, carriers = weigh(counts, idf), labels.T.tocsr()
    holders, uses = np.bincount(counts.indices, minlength=width), np.diff(carriers.indptr)
    average = np.asarray(vectors.mean(axis=0)).ravel()
    weights: dict[int, Row] = {}
    cues: dict[int, Row] = {}
    biases = np.full(len(uses), -2, np.float32)
    for code in np.flatnonzero(uses).tolist():
        positives = columns_of(carriers, code)
        features, together = np.unique(entries(counts, positives)[1], return_counts=True)
        lift = together - holders[features] * len(positives) / notes
        best = largest(lift * together / ((holders[features] + 1) * (len(positives) + 1)), _CUES_A_CODE)
        cues[code] = features[best], together[best]
        if len(positives) > 1:
            rows, signs = _sample(positives, notes, rng)
            full = _solve(vectors.indptr, vectors.indices, vectors.data, rows, signs, width)
            kept = largest(np.abs(full[:-1]), _WEIGHTS_A_CODE if len(positives) < 20 else 8 * _WEIGHTS_A_CODE)
            weights[code] = kept, full[kept]
            # What the dropped weights gave an average note goes into the bias.
            biases[code] = full[-1] + full[:-1] @ average - full[kept] @ average[kept]
    shape = (width, len(uses))
    return Learnt(idf, holders, uses, _by_feature(weights, shape), biases, _by_feature(cues, shape), notes)


def _sample(positives: NDArray[np.int32], notes: int, rng: Generator) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
    """The notes to fit one code on, shuffled. A cap on their number keeps the time linear in the number of codes."""
    signs = np.full(notes, -1, np.float32)
    signs[positives] = 1
    order = rng.permutation(notes)
    is_positive = signs[order] > 0
    wanted = max(_LEAST_NEGATIVES, 5 * min(len(positives), _MAX_POSITIVES))
    rows = order[np.where(is_positive, is_positive.cumsum() <= _MAX_POSITIVES, (~is_positive).cumsum() <= wanted)]
    return rows, signs[rows]


@vectorised
def _solve(
    starts: NDArray[np.int32],
    columns: NDArray[np.int32],
    values: NDArray[np.float32],
    rows: NDArray[np.int64],
    signs: NDArray[np.float32],
    width: int,
) -> NDArray[np.float32]:
    """Dual coordinate descent on the squared hinge loss (Hsieh and others 2008), for unit rows. The bias comes last."""
    weights, duals, ridge = np.zeros(width + 1, np.float32), np.zeros(len(rows)), 1 / (2 * _COST)
    for _ in range(_EPOCHS):
        for place, row in enumerate(rows):
            margin = weights[width] * _BIAS_FEATURE
            for at in range(starts[row], starts[row + 1]):
                margin += weights[columns[at]] * values[at]
            gradient = signs[place] * margin - 1 + ridge * duals[place]
            step = max(-gradient / (1 + _BIAS_FEATURE**2 + ridge), -duals[place])
            if step:
                duals[place] += step
                change = np.float32(step * signs[place])
                weights[width] += change * _BIAS_FEATURE
                for at in range(starts[row], starts[row + 1]):
                    weights[columns[at]] += change * values[at]
    weights[width] *= _BIAS_FEATURE
    return weights


def _by_feature(rows: dict[int, Row], shape: tuple[int, int]) -> csr_matrix:
    def joined(parts: Iterable[NDArray], kind: type) -> NDArray:
        return np.concatenate([np.zeros(0, kind), *parts]).astype(kind)

    features = joined((features for features, _ in rows.values()), np.int32)
    codes = joined((np.full(len(values), code) for code, (_, values) in rows.items()), np.int32)
    return csr_matrix((joined((values for _, values in rows.values()), np.float32), (features, codes)), shape=shape)
