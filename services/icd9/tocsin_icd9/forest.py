"""Gradient-boosted trees as plain arrays: scikit-learn fits them, and NumPy alone applies them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

_DEPTH = 6
_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class Forest:
    """A yes-or-no classifier. Node i goes to `children[2 * i]`, or past its threshold to `children[2 * i + 1]`."""

    roots: NDArray[np.int32]
    features: NDArray[np.int32]
    thresholds: NDArray[np.float32]
    children: NDArray[np.int32]  # a leaf is its own child
    values: NDArray[np.float32]

    @classmethod
    def fit(cls, rows: NDArray[np.float32], targets: NDArray[np.bool_], *, trees: int, rate: float, seed: int) -> Self:
        """Minimise the log loss, which makes the outputs probabilities."""
        from sklearn.ensemble import HistGradientBoostingClassifier

        fitted = HistGradientBoostingClassifier(
            max_iter=trees,
            learning_rate=rate,
            max_depth=_DEPTH,
            max_leaf_nodes=24,
            min_samples_leaf=int(np.clip(len(rows) // 200, 2, 30)),
            l2_regularization=5,
            max_features=0.3,
            early_stopping=False,
            random_state=seed,
        ).fit(rows, targets)
        # scikit-learn has no public view of these trees. A test compares the copy with the original.
        each = [predictor.nodes for (predictor,) in fitted._predictors]
        nodes, sizes = np.concatenate(each), list(map(len, each))
        roots = np.cumsum([0, *sizes[:-1]])
        children = np.column_stack([nodes["left"], nodes["right"]]) + np.repeat(roots, sizes)[:, None]
        children = np.where(nodes["is_leaf"][:, None], np.arange(len(nodes))[:, None], children)
        return cls(
            roots.astype(np.int32),
            nodes["feature_idx"].astype(np.int32),
            _rounded_down(nodes["num_threshold"]),
            children.ravel().astype(np.int32),
            (nodes["value"] + fitted._baseline_prediction.item() / len(each)).astype(np.float32),
        )

    @classmethod
    def averaged(cls, forests: Sequence[Self]) -> Self:
        """One forest whose log odds are the mean of theirs."""
        shifts = np.cumsum([0, *(len(forest.values) for forest in forests)], dtype=np.int32)
        return cls(
            np.concatenate([forest.roots + shift for forest, shift in zip(forests, shifts, strict=False)]),
            np.concatenate([forest.features for forest in forests]),
            np.concatenate([forest.thresholds for forest in forests]),
            np.concatenate([forest.children + shift for forest, shift in zip(forests, shifts, strict=False)]),
            np.concatenate([forest.values for forest in forests]) / np.float32(len(forests)),
        )

    def log_odds(self, rows: NDArray[np.float32]) -> NDArray[np.float64]:
        """The sum of the trees, for each row of features."""
        sums = np.zeros(len(rows))
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            part = rows[first : first + _ROWS_AT_ONCE]
            cells, starts = part.ravel(), np.arange(len(part), dtype=np.int32)[:, None] * part.shape[1]
            at = np.broadcast_to(self.roots, (len(part), len(self.roots)))
            for _ in range(_DEPTH):
                past = cells.take(starts + self.features.take(at)) > self.thresholds.take(at)
                at = self.children.take(2 * at + past)
            sums[first : first + len(part)] = self.values.take(at).sum(axis=1)
        return sums

    def probabilities(self, rows: NDArray[np.float32]) -> NDArray[np.float64]:
        """The chance of yes, for each row of features."""
        return 1 / (1 + np.exp(-self.log_odds(rows)))

    def state(self) -> dict[str, Any]:
        """The arrays to save."""
        return {f"forest_{name}": array for name, array in asdict(self).items()}

    @classmethod
    def from_state(cls, arrays: Mapping[str, Any]) -> Self:
        """The forest that gave this `state`."""
        return cls(*(arrays[f"forest_{field.name}"] for field in fields(cls)))


def _rounded_down(values: NDArray[np.float64]) -> NDArray[np.float32]:
    """Single precision, such that every single-precision number stays on the same side."""
    rounded = values.astype(np.float32)
    return np.where(rounded > values, np.nextafter(rounded, np.float32("-inf")), rounded)
