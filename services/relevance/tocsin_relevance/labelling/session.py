"""Pool-based active learning (thesis, 4.3). Labelling tasks and simulations both run a `Session`.

A session knows nothing but its pool and the answers that it has been given, so it can be rebuilt anywhere.
"""

import itertools
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tocsin_relevance import ridge
from tocsin_relevance.filters.words import WordFilter
from tocsin_relevance.labelling.options import Options
from tocsin_relevance.labelling.votes import GOLD_BEFORE_JUDGING, Answer, Ballots
from tocsin_relevance.measures import (
    FOLDS,
    Calibration,
    assign_folds,
    best_threshold,
    calibrate,
    check_classes,
    figures,
)
from tocsin_relevance.reading import Cue
from tocsin_relevance.vectors import Space

if TYPE_CHECKING:
    from tocsin_relevance.labelling.resolution import Resolver

_LANDMARKS = 1024
_CANDIDATES = 8  # beta in section 4.3.5
_RESOLUTION_ROUNDS = 3
_CONFIDENT_SEEDS = 20
_FEW_LABELS = 1000
_GOLD_EVERY = 10
_CURVE_POINTS = 8
_POOL_SPREAD = 2.2
_BOUNDARY = 0.45
"""The raw score at which items are most in doubt. The cut with the best F1 lies a little below even odds."""


class Fitted(NamedTuple):
    model: ridge.Linear
    calibration: Calibration
    scores: NDArray[np.float32]
    """The model's raw score of each item."""
    held_out: NDArray[np.float32]
    """The cross-validated score of each settled item."""


class Session:
    """Items are places in `texts`; the `erased` are never asked. The session follows the answers in `ballots`."""

    def __init__(
        self,
        texts: Sequence[str],
        embeddings: NDArray[np.float32] | None,
        options: Options,
        ballots: Ballots,
        erased: Collection[int] = (),
    ) -> None:
        self.texts, self.options, self._erased = texts, options, erased
        self.space = Space.fit(texts, embeddings, landmarks=_LANDMARKS)
        self.ballots = ballots
        self._lots = np.random.default_rng(options.seed).random(len(texts))
        self._duals = np.zeros((len(texts), FOLDS + 1), np.float32)
        self._fitted: tuple[dict[int, bool], Fitted | None] = ({}, None)

    def next_items(self, labeller: str, count: int, taken: Collection[int] = ()) -> tuple[list[int], list[Answer]]:
        """What to ask this person, leaving out the items `taken` by others, and the labels resolved on the way.

        The resolved labels are already in `ballots`.
        """
        closed = {*self.ballots.answered.get(labeller, ()), *taken, *self._erased}
        resolved = self._resolve(closed) if self.options.resolution != "none" else []
        waiting = sorted(self.ballots.tally().waiting - closed)[:count]
        others = iter([*waiting, *self._ranked(closed, count).tolist()])
        gold = iter(sorted(self.ballots.gold.keys() - self.ballots.answered.get(labeller, set()), key=self._lots.item))
        done = len(self.ballots.answered.get(labeller, ()))
        asked = (next(itertools.chain(gold, others) if _gold_is_due(done + n) else others, None) for n in range(count))
        return [item for item in asked if item is not None], resolved

    def fitted(self) -> Fitted | None:
        """The filter that the settled labels give, once they hold both classes."""
        settled = self.ballots.tally().labels
        if settled != self._fitted[0]:
            self._fitted = (settled, self._fit())
        return self._fitted[1]

    def explain(self, item: int) -> tuple[float, list[Cue]] | None:
        """An item's probability of being relevant, and its driving words."""
        if not (fitted := self.fitted()):
            return None
        weights = fitted.calibration.slope * fitted.model.words
        cues = self.space.terms.cues(self.texts[item], self.space.vectors.words, item, weights)
        return float(fitted.calibration.probabilities(fitted.scores[item])), cues

    def filter(self) -> tuple[WordFilter, dict[str, float]]:
        """The filter as it stands, and its cross-validated figures. Those are low if the hardest items were asked."""
        _, labels = self._settled()
        check_classes(labels, least=1)
        fitted = self.fitted()
        assert fitted
        threshold = best_threshold(fitted.calibration.probabilities(fitted.scores))
        scores = figures(labels, fitted.calibration.probabilities(fitted.held_out) >= threshold)
        return WordFilter.of(self.space, fitted.model, fitted.calibration, threshold), scores

    def curve(self) -> list[tuple[int, int, dict[str, float]]]:
        """For the first few, more and all of the labels: how many people gave, how many were resolved, and figures.

        Every point is cross-validated over all the labels that people gave, so the points can be compared.
        """
        items, labels = self._settled()
        if min(labels.sum(), (~labels).sum()) < FOLDS:
            return []
        by_people = ~np.isin(items, list(self.ballots.tally().resolved))
        vectors, folds, places = self.space.vectors.rows(items), assign_folds(labels), np.arange(len(items))
        points = []
        for size in np.unique(np.linspace(2 * FOLDS, len(items), _CURVE_POINTS).astype(int)).tolist():
            subsets = (folds[:, None] != np.arange(FOLDS)) & (places < size)[:, None]
            scores = ridge.fit_subsets(vectors, labels, subsets).scores(vectors)[places, folds]
            verdicts = scores >= np.quantile(scores, 1 - labels.mean())
            given = int(by_people[:size].sum())
            points.append((given, size - given, figures(labels[by_people], verdicts[by_people])))
        return points

    def _settled(self) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        settled = self.ballots.tally().labels
        return np.fromiter(settled, np.intp, len(settled)), np.fromiter(settled.values(), bool, len(settled))

    def _fit(self) -> Fitted | None:
        items, labels = self._settled()
        if labels.all() or not labels.any():
            return None
        # With many labels, going on from the last fit is several times quicker, and ends within the same tolerance.
        duals = self._duals[items] * (len(items) > _FEW_LABELS)
        model, held_out = ridge.fit(self.space.vectors.rows(items), labels, duals)
        self._duals[items] = duals
        scores = model.scores(self.space.vectors)
        # Items picked for being uncertain make any model look no better than chance, so the slope that they give is
        # far too flat for the pool. The pool's log odds are taken to have at least a typical spread.
        calibration = calibrate(held_out, labels, min_slope=_POOL_SPREAD / max(float(scores.std()), 1e-3))
        return Fitted(model, calibration, scores, held_out)

    def _ranked(self, closed: set[int], count: int, strategy: str = "") -> NDArray[np.intp]:
        """The first items by the strategy among those that have no vote. It is random until there is a filter."""
        strategy = strategy or self.options.strategy
        fitted = None if strategy == "random" else self.fitted()
        order = self._lots
        if fitted:
            doubt = np.abs(fitted.scores - _BOUNDARY)
            order = {"uncertain": doubt, "confident": -doubt, "likely": -fitted.scores}[strategy]
        tally = self.ballots.tally()
        is_open = np.ones(len(self.texts), bool)
        is_open[[*closed, *tally.labels, *tally.waiting]] = False
        items = np.flatnonzero(is_open)
        return items[np.argsort(order[items], kind="stable")[:count]]

    @cached_property
    def _resolver(self) -> "Resolver":
        from tocsin_relevance.labelling.resolution import Resolver

        return Resolver(self.texts, self.options.resolution, self.options.min_confidence, self.options.seed)

    def _resolve(self, closed: set[int]) -> list[Answer]:
        """Resolve what can be of the next candidates, in rounds until one of them has to go to a person."""
        answers: list[Answer] = []
        for _ in range(_RESOLUTION_ROUNDS):
            fitted, candidates = self.fitted(), self._ranked(closed, _CANDIDATES)
            if not (fitted and len(candidates)):
                break
            items, labels = self._settled()
            confident = self._ranked({*closed, *candidates.tolist()}, _CONFIDENT_SEEDS, "confident")
            seeds = np.append(items, confident), np.append(labels, fitted.scores[confident] > 0.5)
            found = self._resolver.resolve(*seeds, candidates)
            for item, relevant in found.items():
                answers.append(Answer(item, relevant))
                self.ballots.add(answers[-1])
            if len(found) < len(candidates):
                break
        return answers


def _gold_is_due(answered: int) -> bool:
    """Every second question until a person can be judged, then one in ten."""
    return answered % (2 if answered < 2 * GOLD_BEFORE_JUDGING else _GOLD_EVERY) == 1
