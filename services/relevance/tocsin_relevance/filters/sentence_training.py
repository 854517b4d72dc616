"""Training a `SentenceFilter`, with scikit-learn."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, diags, vstack
from sklearn.linear_model import LogisticRegression

from tocsin_common.progress import Progress, silent
from tocsin_relevance.filters.features import Lexicon, emphasis, is_single, word_classes
from tocsin_relevance.filters.hashing import Index
from tocsin_relevance.filters.sentences import SentenceFilter, as_whole, best_sentences, chunks
from tocsin_relevance.measures import FOLDS, assess, assign_folds, check_classes
from tocsin_relevance.reading import Reading, lead_sentence

_FIT = 6.0  # scikit-learn's C


def train_sentence_filter(
    readings: Sequence[Reading], labels: NDArray[np.bool_], *, whole: bool = False, progress: Progress = silent
) -> tuple[SentenceFilter, dict[str, float]]:
    """The filter, and its cross-validated figures.

    No sentence of an irrelevant document is relevant. A relevant one is represented by its lead sentence.
    """
    check_classes(labels)
    readings = list(map(as_whole, readings)) if whole else readings
    lexicon, keys = fit_features(readings)
    matrix = feature_matrix(lexicon, keys, readings)
    counts = np.array([len(reading.sentences) for reading in readings])
    sentence_labels, folds = np.repeat(labels, counts), np.repeat(assign_folds(labels), counts)
    usable = ~sentence_labels
    usable[np.cumsum(counts) - counts + [lead_sentence(reading) for reading in readings]] = True
    held_out = np.zeros(len(folds))
    for fold in range(FOLDS + 1):
        progress(0.5 + 0.5 * fold / (FOLDS + 1), "Training")
        rows = usable & (folds != fold)
        weights, bias = _fit(matrix[rows], sentence_labels[rows])
        if fold < FOLDS:
            held_out[folds == fold] = matrix[folds == fold] @ weights + bias
    calibration, threshold, scores = assess(best_sentences(held_out, counts)[1], labels)
    weights = (calibration.slope * weights * emphasis(keys)).astype(np.float32)
    return SentenceFilter(lexicon, keys, weights, float(calibration.log_odds(bias)), threshold, whole), scores


def with_reasons(trained: SentenceFilter, readings: Sequence[Reading], reasons: Sequence[str]) -> SentenceFilter:
    """The filter, able to say why a document is irrelevant, from single sentences that show each reason."""
    matrix = feature_matrix(trained.lexicon, trained.keys, list(map(as_whole, readings)))
    used = np.unique(matrix.indices)
    used = used[is_single(trained.keys[used])]
    model = LogisticRegression(C=3 * _FIT, max_iter=500).fit(matrix[:, used], reasons)
    weights = np.zeros((len(trained.keys) + 1, len(model.classes_)), np.float32)
    weights[used], weights[-1] = (model.coef_ * emphasis(trained.keys[used])).T, model.intercept_
    return replace(trained, reasons=model.classes_.tolist(), reason_weights=weights)


def _fit(matrix: csr_matrix, labels: NDArray[np.bool_]) -> tuple[NDArray, NDArray]:
    """Weights and bias. A weight may grow the more freely, the more its feature leans to one class.

    The leaning is the log-count ratio of Wang and Manning (2012), here with a floor so that no feature is shut out.
    """
    relevant, irrelevant = (1 + matrix[labels == label].getnnz(axis=0) for label in (True, False))
    freedom = 0.5 + 0.7 * np.abs(np.log(relevant / relevant.sum() * irrelevant.sum() / irrelevant))
    model = LogisticRegression(
        C=_FIT, solver="liblinear", dual=True, intercept_scaling=3, max_iter=1000, random_state=0
    )
    model.fit(matrix @ diags(freedom), labels)
    return model.coef_[0] * freedom, model.intercept_[0]


def fit_features(readings: Sequence[Reading]) -> tuple[Lexicon, NDArray[np.int64]]:
    """A lexicon, and the sorted keys of the features that are common enough to learn."""
    least = 2 if len(readings) >= 500 else 1
    lexicon = Lexicon.fit(readings, word_classes()[0], min_count=least)
    found = np.concatenate([lexicon.features(chunk).keys for chunk in chunks(readings)])
    keys, counts = np.unique(found, return_counts=True)
    return lexicon, keys[counts >= least]


def feature_matrix(lexicon: Lexicon, keys: NDArray[np.int64], readings: Sequence[Reading]) -> csr_matrix:
    """A row for each sentence, and a column for each key, scaled by its emphasis."""
    blocks, index = [], Index(keys)
    for chunk in chunks(readings):
        features = lexicon.features(chunk)
        columns = index.find(features.keys)
        known = columns >= 0
        rows = features.token_sentences[features.tokens[known]]
        entries = features.scales[rows] * emphasis(features.keys[known]), (rows, columns[known])
        blocks.append(csr_matrix(entries, shape=(len(features.scales), len(keys))))
    return vstack(blocks, format="csr")
