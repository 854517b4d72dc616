"""Turning raw scores into probabilities and verdicts, and measuring those."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tocsin_common.errors import InvalidArgument

FOLDS = 5
MIN_EXAMPLES_A_CLASS = 5


def sigmoid(log_odds: NDArray) -> NDArray:
    return 0.5 + 0.5 * np.tanh(0.5 * log_odds)


def logit(probabilities: NDArray) -> NDArray:
    clipped = np.clip(probabilities, 1e-6, 1 - 1e-6)
    return np.log(clipped / (1 - clipped))


class Calibration(NamedTuple):
    """A raw score's log odds are `slope * score + offset`."""

    slope: float
    offset: float

    def log_odds(self, scores: NDArray) -> NDArray:
        return self.slope * scores + self.offset

    def probabilities(self, scores: NDArray) -> NDArray:
        return sigmoid(self.log_odds(scores))


def calibrate(scores: NDArray, labels: NDArray, *, min_slope: float = 1e-3) -> Calibration:
    """Platt scaling (Platt 1999), with his smoothed targets, of scores given to examples that were held out."""
    positives, negatives = labels.sum(), (~labels).sum()
    targets = np.where(labels, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    centre = float(scores.mean())
    centred = scores.astype(np.float64) - centre
    slope, offset = _newton(np.column_stack([centred, np.ones(len(scores))]), targets, 0.0)
    if slope < min_slope:
        slope, (offset,) = min_slope, _newton(np.ones((len(scores), 1)), targets, min_slope * centred)
    return Calibration(float(slope), float(offset - slope * centre))


def _newton(columns: NDArray, targets: NDArray, fixed: NDArray | float) -> NDArray:
    """Logistic regression on a few columns. Steps are damped, because a full one can overshoot without end."""
    weights = np.zeros(columns.shape[1])
    for _ in range(100):
        predicted = sigmoid(columns @ weights + fixed)
        curvature = (columns.T * (predicted * (1 - predicted))) @ columns + 1e-9 * np.eye(len(weights))
        step = np.linalg.solve(curvature, columns.T @ (targets - predicted))
        change = np.abs(columns @ step).max()
        weights += step / max(1.0, change / 2)
        if change < 1e-6:
            break
    return weights


def best_threshold(probabilities: NDArray) -> float:
    """The threshold with the highest expected F1, if the probabilities are true (Lipton and others 2014).

    It is half of that F1. It needs no labels, and is steadier than the best cut on a few held-out examples.
    """
    ordered = np.sort(probabilities)[::-1]
    return float(np.max(np.cumsum(ordered) / (np.arange(1, len(ordered) + 1) + ordered.sum())))


def figures(labels: NDArray, verdicts: NDArray) -> dict[str, float]:
    """F1, precision and recall of the relevant class."""
    right, wanted, found = int((labels & verdicts).sum()), int(labels.sum()), int(verdicts.sum())
    return {
        "f1": 2 * right / max(wanted + found, 1),
        "precision": right / max(found, 1),
        "recall": right / max(wanted, 1),
    }


def assess(held_out: NDArray, labels: NDArray) -> tuple[Calibration, float, dict[str, float]]:
    """The calibration, threshold and figures that follow from cross-validated scores."""
    calibration = calibrate(held_out, labels)
    probabilities = calibration.probabilities(held_out)
    threshold = best_threshold(probabilities)
    return calibration, threshold, figures(labels, probabilities >= threshold)


def assign_folds(labels: NDArray) -> NDArray:
    """Each example's fold. Each class is dealt out in turn, so an example keeps its fold as more are added."""
    return np.where(labels, np.cumsum(labels), np.cumsum(~labels) + FOLDS // 2) % FOLDS


def check_classes(labels: Sequence[bool] | NDArray, least: int = MIN_EXAMPLES_A_CLASS) -> None:
    """Refuse labels that nothing can be learnt from."""
    relevant = int(np.sum(labels))
    irrelevant = len(labels) - relevant
    if len(labels) and not min(relevant, irrelevant):
        present, absent = ("relevant", "irrelevant") if relevant else ("irrelevant", "relevant")
        raise InvalidArgument(
            f"Every labelled example ({len(labels):,}) is {present}. A filter needs both classes: "
            f"add at least {least} {absent} ones.",
            reason="ONE_CLASS",
        )
    if min(relevant, irrelevant) < least:
        raise InvalidArgument(
            f"There are {relevant:,} relevant and {irrelevant:,} irrelevant examples. "
            f"Label more: a filter needs at least {least} of each.",
            reason="TOO_FEW_EXAMPLES",
        )
