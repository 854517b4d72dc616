"""The compiled conditional draws of the Gibbs sampler.

In the paper's letters, `weights` is eta, `auxiliaries` a, `shares` z-bar, and `prior` alpha times beta.
"""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tocsin_common.jit import vectorised
from tocsin_icd9.hslda.observations import Observations

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.int32]
Offsets = NDArray[np.int64]

BLOCK = 8
"""Arrays over topics are padded with zeros to a multiple of this, which is one vector register of float32."""

_TRIES = 2
_OVERRELAXATION = -0.8


@vectorised
def positive_normal(rng: Generator, mean: float) -> float:
    """A draw from N(mean, 1), given that it is above 0. Far tails use Robert's (1995) exponential proposal."""
    if mean > -0.4:
        while True:
            value = mean + rng.standard_normal()
            if value > 0:
                return value
    rate = (math.sqrt(mean * mean + 4) - mean) / 2
    while True:
        value = rng.standard_exponential() / rate
        if 2 * rng.standard_exponential() >= (value - mean - rate) ** 2:
            return value


@vectorised
def draw_auxiliaries(rng: Generator, seen: Observations, weights: Singles, shares: Singles, out: Singles) -> None:
    """Each observed label's probit variable: normal about eta . z-bar, and on the side of 0 that the label is on."""
    for visit, group in enumerate(seen.visit_groups):
        document, cell = seen.visit_documents[visit], seen.cell_starts[visit]
        for member in range(seen.member_starts[group], seen.member_starts[group + 1]):
            label, mean = seen.members[member], np.float32(0)
            for k in range(shares.shape[1]):
                mean += weights[label, k] * shares[document, k]
            sign = 1.0 if seen.applied[cell] else -1.0
            out[cell] = sign * positive_normal(rng, sign * float(mean))
            cell += 1


@vectorised
def draw_weights(
    rng: Generator, seen: Observations, auxiliaries: Singles, shares: Singles, mu: float, sigma: float, weights: Singles
) -> None:
    """Each label's regression weights, from the Bayesian linear regression of its probit variables on z-bar.

    The draw is overrelaxed (Adler 1981): it has the same stationary distribution, and rare labels mix sooner.
    """
    topics = weights.shape[1]
    for group in range(len(seen.member_starts) - 1):
        labels = seen.members[seen.member_starts[group] : seen.member_starts[group + 1]]
        if not len(labels):
            continue
        visits = seen.group_visits[seen.group_starts[group] : seen.group_starts[group + 1]]
        design, targets = np.empty((len(visits), topics)), np.empty((len(visits), len(labels)))
        for row, visit in enumerate(visits):
            for k in range(topics):
                design[row, k] = shares[seen.visit_documents[visit], k]
            for column in range(len(labels)):
                targets[row, column] = auxiliaries[seen.cell_starts[visit] + column]
        factor = np.linalg.cholesky(design.T @ design + np.eye(topics) / sigma)
        sums = targets.T @ design
        for column, label in enumerate(labels):
            _relax(rng, factor, sums[column], mu / sigma, weights[label])


@vectorised
def _relax(rng: Generator, factor: NDArray[np.floating], values: Floats, shift: float, weights: Singles) -> None:
    """Move `weights` within N(P^-1 (values + shift), P^-1), where P = factor factor^T. Overwrites `values`."""
    for i in range(len(values)):
        total = values[i] + shift
        for k in range(i):
            total -= factor[i, k] * values[k]
        values[i] = total / factor[i, i]
    for i in range(len(values)):
        values[i] = (1 - _OVERRELAXATION) * values[i] + math.sqrt(1 - _OVERRELAXATION**2) * rng.standard_normal()
    for i in range(len(values) - 1, -1, -1):
        solved = values[i] / factor[i, i]
        for k in range(i):
            values[k] -= factor[i, k] * solved
        weights[i] = _OVERRELAXATION * weights[i] + solved


@vectorised
def _pick(masses: Singles, sums: Singles, uniform: float) -> int:
    """A topic in proportion to its mass: first a lane of the vector register, then a topic in the lane."""
    for lane in range(BLOCK):
        sums[lane] = masses[lane]
    for block in range(1, len(masses) // BLOCK):
        for lane in range(BLOCK):
            sums[lane] += masses[block * BLOCK + lane]
    for lane in range(1, BLOCK):
        sums[lane] += sums[lane - 1]
    # Shrinking the target keeps rounding from carrying it past the last topic with any mass.
    target = np.float32(uniform * 0.999999) * sums[BLOCK - 1]
    lane = 0
    for other in range(BLOCK - 1):
        lane += sums[other] <= target
    if lane:
        target -= sums[lane - 1]
    topic = lane
    for block in range(1, len(masses) // BLOCK):
        target -= masses[(block - 1) * BLOCK + lane]
        if target >= 0 and masses[block * BLOCK + lane] > 0:
            topic = block * BLOCK + lane
    return topic


@vectorised
def _group_grams(seen: Observations, weights: Singles, width: int) -> tuple[Ints, Singles]:
    """The sum of eta eta^T over each group of several labels, and each group's place among them, or -1."""
    places = np.full(len(seen.member_starts) - 1, -1, np.int32)
    large = np.flatnonzero(np.diff(seen.member_starts) > 2)
    grams = np.zeros((len(large), width * width), np.float32)
    for place, group in enumerate(large):
        places[group] = place
        for member in range(seen.member_starts[group], seen.member_starts[group + 1]):
            _add_outer(weights[seen.members[member]], grams[place].reshape(width, width))
    return places, grams


@vectorised
def _add_outer(vector: Singles, out: Singles) -> None:
    for j in range(len(vector)):
        value = vector[j]
        for k in range(len(vector)):
            out[j, k] += value * vector[k]


@vectorised
def _label_terms(
    seen: Observations,
    document: int,
    weights: Singles,
    auxiliaries: Singles,
    places: Ints,
    grams: Singles,
    linear: Singles,
    gram: Singles,
) -> None:
    """Fill `linear` with the sum of a eta, and `gram` with the sum of eta eta^T, over a document's observed labels."""
    linear[:] = 0
    flat = gram.reshape(gram.size)
    flat[:] = 0
    for visit in range(seen.visit_starts[document], seen.visit_starts[document + 1]):
        group, cell = seen.visit_groups[visit], seen.cell_starts[visit]
        place = places[group]
        if place >= 0:
            for k in range(len(flat)):
                flat[k] += grams[place, k]
        for member in range(seen.member_starts[group], seen.member_starts[group + 1]):
            label, value = seen.members[member], auxiliaries[cell]
            for k in range(len(linear)):
                linear[k] += value * weights[label, k]
            if place < 0:
                _add_outer(weights[label], gram)
            cell += 1


@vectorised
def draw_topics(
    rng: Generator,
    words: Ints,
    starts: Offsets,
    topics: Ints,
    document_counts: Singles,
    word_counts: Singles,
    prior: Singles,
    gamma: float,
    seen: Observations,
    weights: Singles,
    auxiliaries: Singles,
) -> None:
    """Each token's topic from its full conditional, with theta and phi integrated out. `weights` is padded.

    The conditional is LDA's, times exp(pull[k]) from the labels. With G the sum of eta eta^T over the document's
    labels, moving a token changes `pull` by two rows of G, so a token costs the same however many labels there are.
    A draw from LDA's part is kept with probability exp(pull[k] - max pull), which is exact rejection sampling and
    spares K exponentials; after a few refusals the conditional is computed whole.
    """
    width, smoothing = len(prior), np.float32(gamma)
    totals = word_counts.sum(axis=0, dtype=np.float64) + gamma * len(word_counts)
    inverses = (1 / totals).astype(np.float32)
    places, grams = _group_grams(seen, weights, width)
    gram, pull = np.empty((width, width), np.float32), np.empty(width, np.float32)
    masses, sums = np.empty(width, np.float32), np.empty(BLOCK, np.float32)
    for document in range(len(starts) - 1):
        length, counts = starts[document + 1] - starts[document], document_counts[document]
        if not length:
            continue
        _label_terms(seen, document, weights, auxiliaries, places, grams, pull, gram)
        gram *= np.float32(1 / length**2)
        for k in range(width):
            pull[k] = pull[k] / length - gram[k, k] / 2 - (gram[k] @ counts) if prior[k] else -1e30
        for token in range(starts[document], starts[document + 1]):
            word, topic = words[token], topics[token]
            counts[topic] -= 1
            word_counts[word, topic] -= 1
            totals[topic] -= 1
            inverses[topic] = 1 / totals[topic]
            for k in range(width):
                pull[k] += gram[topic, k]
                masses[k] = (counts[k] + prior[k]) * (word_counts[word, k] + smoothing) * inverses[k]
            top = pull[0]
            for k in range(1, width):
                top = max(top, pull[k])
            for _ in range(_TRIES):
                topic = _pick(masses, sums, rng.random())
                if rng.standard_exponential() >= top - pull[topic]:
                    break
            else:
                topic = _pick_whole(masses, pull, top, rng.random())
            for k in range(width):
                pull[k] -= gram[topic, k]
            topics[token] = topic
            counts[topic] += 1
            word_counts[word, topic] += 1
            totals[topic] += 1
            inverses[topic] = 1 / totals[topic]


@vectorised
def _pick_whole(masses: Singles, pull: Singles, top: float, uniform: float) -> int:
    total = np.float32(0)
    for k in range(len(masses)):
        total += masses[k] * math.exp(pull[k] - top)
        masses[k] = total
    target, topic = np.float32(uniform * 0.999999) * total, 0
    for k in range(len(masses) - 1):
        topic += masses[k] <= target
    return topic


@vectorised
def draw_tables(rng: Generator, document_counts: Singles, prior: Floats) -> Floats:
    """Each topic's table count m, summed over documents.

    Seating n customers in a Chinese restaurant gives m tables in proportion to the unsigned Stirling number s(n, m)
    times prior^m, which is the paper's conditional (Teh and others 2006).
    """
    tables = np.zeros(len(prior))
    for counts in document_counts:
        for k in range(len(prior)):
            for seated in range(int(counts[k])):
                tables[k] += seated == 0 or rng.random() * (prior[k] + seated) < prior[k]
    return tables


@vectorised
def infer_topics(rng: Generator, likelihoods: Singles, prior: Singles, sweeps: int) -> Singles:
    """For a new document, each token's chance of each topic, given p(word | topic) for each token.

    It averages the Gibbs conditionals of all but the first quarter of the sweeps.
    """
    length, width = likelihoods.shape
    counts, topics = prior.copy(), np.zeros(length, np.int32)
    masses, sums = np.empty(width, np.float32), np.empty(BLOCK, np.float32)
    chances = np.zeros((length, width), np.float32)
    for sweep in range(sweeps):
        for token in range(length):
            if sweep:
                counts[topics[token]] = max(counts[topics[token]] - 1, prior[topics[token]])
            for k in range(width):
                masses[k] = counts[k] * likelihoods[token, k]
            topics[token] = _pick(masses, sums, rng.random())
            counts[topics[token]] += 1
            if sweep >= sweeps // 4:
                scale = 1 / (sums[BLOCK - 1] * np.float32(sweeps - sweeps // 4))
                for k in range(width):
                    chances[token, k] += masses[k] * scale
    return chances
