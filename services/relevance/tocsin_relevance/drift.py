"""Whether the text that a filter reads has changed, and so whether it is time to retrain it (thesis, 6.3)."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tocsin_common.text import content_words

MIN_DOCUMENTS = 50

_OPENING_CHARACTERS = 500
_WORDS = 500
_SHUFFLES = 20
_RISING_WORDS = 5
_VOCABULARY_ALARM = 0.15
_SCORE_ALARM = 0.25
_KS_CRITICAL = 1.95  # for a level of 0.001


class Sample(NamedTuple):
    texts: Sequence[str]
    scores: Sequence[float]


class Drift(NamedTuple):
    vocabulary_shift: float
    score_shift: float
    rising_words: list[str]
    vocabulary_drifted: bool
    scores_drifted: bool


def measure_drift(recent: Sample, earlier: Sample) -> Drift:
    """A shift counts as drift only if it is both large and beyond chance."""
    bags = [set(content_words(text[:_OPENING_CHARACTERS])) for text in (*recent.texts, *earlier.texts)]
    holders = Counter(word for bag in bags for word in bag)
    words = sorted(holders, key=lambda word: (-holders[word], word))[:_WORDS]
    columns = {word: column for column, word in enumerate(words)}
    counts = np.zeros((len(bags), len(words) + 1), np.float32)  # the last column is all the rarer words
    for row, bag in zip(counts, bags, strict=True):
        row[[columns[word] for word in bag if word in columns]] = 1
        row[-1] = len(bag) - row.sum()

    # Two samples of one vocabulary differ too, the more the smaller they are. Shuffling shows by how much.
    is_recent, draw = np.arange(len(bags)) < len(recent.texts), np.random.default_rng(0)
    by_chance = [_divergence(counts, draw.permutation(is_recent)) for _ in range(_SHUFFLES)]
    shift = max(0.0, _divergence(counts, is_recent) - float(np.mean(by_chance)))
    rises = (counts[is_recent].mean(axis=0) - counts[~is_recent].mean(axis=0))[:-1]
    rising = [words[column] for column in np.argsort(-rises, kind="stable")[:_RISING_WORDS] if rises[column] > 0]

    gap = _largest_gap(np.sort(recent.scores), np.sort(earlier.scores))
    critical = _KS_CRITICAL * math.sqrt(1 / len(recent.scores) + 1 / len(earlier.scores))
    vocabulary_drifted = shift >= max(_VOCABULARY_ALARM, 4 * float(np.std(by_chance)))
    return Drift(shift, gap, rising, vocabulary_drifted, gap >= max(_SCORE_ALARM, critical))


def _divergence(counts: NDArray, side: NDArray[np.bool_]) -> float:
    """Jensen-Shannon, in bits, between the words of the two sides."""
    totals = np.stack([side, ~side]).astype(np.float32) @ counts + 1e-9
    shares = totals / totals.sum(axis=1, keepdims=True)
    return float((shares * np.log2(shares / shares.mean(axis=0))).sum() / 2)


def _largest_gap(one: NDArray, other: NDArray) -> float:
    """The Kolmogorov-Smirnov statistic of two sorted samples."""
    points = np.concatenate([one, other])
    below = [np.searchsorted(sample, points, "right") / len(sample) for sample in (one, other)]
    return float(np.abs(below[0] - below[1]).max())
