"""Fitting a chain's probit regressions again, for prediction. The paper has no such step.

The sampler's regressions are linear in topic shares that were drawn with the labels in view. These are fitted on the
shares that prediction infers from the words alone, and on their square roots, so that one word counts in a long note.
"""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_ndtr

from tocsin_icd9.hslda.model import Hslda
from tocsin_icd9.sparse import columns_of, indicator

_ADDED_PRIOR = 0.1
"""The fitted prior of a rare label's topic is so small that one telling word could not call it up."""
_VARIANCE = 10.0
_STOPPING = {"maxiter": 60, "ftol": 1e-5}


def refitted(
    chain: Hslda,
    documents: Sequence[NDArray[np.int32]],
    labels: Sequence[Collection[str]],
    progress: Callable[[float], object],
) -> Hslda:
    """The same topics, with each label's regression fitted on the documents to which its parent applies."""
    chain, tree = replace(chain, prior=chain.prior + _ADDED_PRIOR), chain.tree
    design = np.ones((len(documents), len(chain.prior) + 1), np.float32)
    for row, words in enumerate(documents):
        design[row, :-1] = np.sqrt(chain.shares(chain.token_topics(words)))
        progress(0.5 * row / len(documents))
    holders = indicator([tree.closure(tree.index[label] for label in own) for own in labels], len(tree)).T.tocsr()
    fitted = np.empty((len(tree), design.shape[1]), np.float32)
    for label, parent in enumerate(tree.parents):
        rows = columns_of(holders, parent) if parent >= 0 else np.arange(len(documents))
        fitted[label] = probit_regression(design[rows], np.isin(rows, columns_of(holders, label)))
        progress(0.5 + 0.5 * label / len(tree))
    return replace(chain, weights=fitted[:, :-1], biases=fitted[:, -1])


def probit_regression(design: NDArray[np.float32], applies: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The likeliest weights under a normal prior about 0."""
    signs = np.where(applies, 1.0, -1.0)

    def loss_and_gradient(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        margins = signs * (design @ weights.astype(np.float32))
        log_chances = log_ndtr(margins)
        pulls = signs * np.exp(-(margins**2) / 2 - log_chances) / math.sqrt(2 * math.pi)
        loss = weights @ weights / (2 * _VARIANCE) - log_chances.sum()
        return loss, weights / _VARIANCE - pulls.astype(np.float32) @ design

    return minimize(loss_and_gradient, np.zeros(design.shape[1]), jac=True, method="L-BFGS-B", options=_STOPPING).x
