"""xLabel (thesis, 3.4, algorithms 1 and 2): a filter from outbreak reports and unlabelled text, with no labels.

The thesis leaves open how many sentences end a report, how many a round of self-training adds, and how many seed the
target domain. The constants below settle those.
"""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tocsin_common.errors import InvalidArgument
from tocsin_common.progress import Progress, silent
from tocsin_relevance.filters.kernel import Kernel, KernelFilter, fit_machine
from tocsin_relevance.measures import MIN_EXAMPLES_A_CLASS, Calibration
from tocsin_relevance.reading import Reading, split_sentences
from tocsin_relevance.recipe import Recipe

_BOTTOM_SENTENCES = 5
_UNLABELLED = 2000  # the most sentences to self-train on, in each domain
_ADDED_A_ROUND = 0.05  # of the unlabelled sentences, to each class
_TARGET_SEEDS = 0.5  # of the target's sentences on each side of the margin
_MARGINS = Calibration(2.0, 0.0)  # with no true label there is nothing to calibrate on

Parser = Callable[[Sequence[Reading]], list[Reading]]


class WeakLabels(NamedTuple):
    relevant: list[Reading]
    irrelevant: list[Reading]
    unlabelled: list[Reading]


def kernel_of(recipe: Recipe) -> Kernel:
    return Kernel(recipe.features, recipe.kernel == "subset-tree", generalise=recipe.method == "xlabel-recall")


def weak_labels(reports: Sequence[Reading], recipe: Recipe) -> WeakLabels:
    """Label the reports' sentences by position, length and entities (3.4.2), and draw as many of each class.

    A first sentence is relevant if it names a condition with a count, time or place. For precision, a last sentence is
    irrelevant if it names no condition; for recall, only sentences that name one take part, and the last of them are
    irrelevant if they give no count, time or place.
    """
    for_recall = recipe.method == "xlabel-recall"
    found, seen = WeakLabels([], [], []), set()
    for report in reports:
        sentences = [one for one in split_sentences(report) if not for_recall or _names_condition(one)]
        bottom = max(recipe.top_sentences, len(sentences) - _BOTTOM_SENTENCES, len(sentences) / 2)
        for place, sentence in enumerate(sentences):
            if sentence.text in seen or not recipe.min_characters <= len(sentence.text) <= recipe.max_characters:
                continue
            seen.add(sentence.text)
            if place < recipe.top_sentences and _is_report(sentence):
                found.relevant.append(sentence)
            elif place >= bottom and not (_is_report(sentence) if for_recall else _names_condition(sentence)):
                found.irrelevant.append(sentence)
            else:
                found.unlabelled.append(sentence)
    each = min(len(found.relevant), len(found.irrelevant), recipe.weak_labels // 2)
    if each < MIN_EXAMPLES_A_CLASS:
        raise InvalidArgument(
            f"The reports give {len(found.relevant):,} relevant and {len(found.irrelevant):,} irrelevant weak labels, "
            f"and {MIN_EXAMPLES_A_CLASS} of each are needed. Send more outbreak reports, in full text.",
            reason="TOO_FEW_EXAMPLES",
            field="reports",
        )
    unlabelled = _sample(found.unlabelled, _UNLABELLED if recipe.rounds else 0)
    return WeakLabels(_sample(found.relevant, each), _sample(found.irrelevant, each), unlabelled)


def xlabel(
    reports: Sequence[Reading], targets: Sequence[Reading], recipe: Recipe, parse: Parser, progress: Progress = silent
) -> tuple[KernelFilter, int]:
    """Algorithm 1: the filter, and the number of sentences that it learnt from. With no targets it stops at step 2."""
    kernel, weak = kernel_of(recipe), weak_labels(reports, recipe)
    progress(0.3, "Parsing the reports")
    sentences = parse([*weak.relevant, *weak.irrelevant, *weak.unlabelled])
    progress(0.55, "Learning from the reports")
    encoded = kernel.encode(sentences)
    seeds = np.repeat([1, -1, 0], [len(part) for part in weak])
    labels, weights, bias = self_train(kernel(encoded, encoded), seeds, recipe.rounds)
    if targets:
        progress(0.7, "Parsing the target text")
        sentences = parse(_target_sentences(targets))
        progress(0.9, "Adapting to the target text")
        target = kernel.encode(sentences)
        seeds = _target_seeds(kernel(target, encoded) @ weights + bias)
        labels, weights, bias = self_train(kernel(target, target), seeds, recipe.rounds)
    return KernelFilter.of(kernel, sentences, weights, bias, _MARGINS, 0.5), int(np.count_nonzero(labels))


def self_train(gram: NDArray, seeds: NDArray, rounds: int) -> tuple[NDArray, NDArray, float]:
    """Algorithm 2. Labels are 1, -1 or, for none, 0. Returns them as they end, with the machine's weights and bias."""
    labels = seeds.copy()
    added = max(1, round(_ADDED_A_ROUND * np.count_nonzero(seeds == 0)))
    for remaining in range(rounds, -1, -1):
        weights, bias = fit_machine(gram, np.flatnonzero(labels), labels[labels != 0] > 0)
        if not remaining or labels.all():
            break
        margins = np.where(labels == 0, gram @ weights + bias, 0)
        for side in (1, -1):
            labels[_most_confident(side * margins, added)] = side
    return labels, weights, bias


def _target_sentences(targets: Sequence[Reading]) -> list[Reading]:
    """Those that name a condition, since the others teach nothing of what sets a report apart."""
    distinct = {one.text: one for target in targets for one in split_sentences(target) if _names_condition(one)}
    return _sample(list(distinct.values()), _UNLABELLED)


def _target_seeds(margins: NDArray) -> NDArray:
    seeds = np.zeros(len(margins), int)
    for side, name in ((1, "relevant"), (-1, "irrelevant")):
        chosen = _most_confident(side * margins, round(_TARGET_SEEDS * np.count_nonzero(side * margins > 0)))
        if len(chosen) < MIN_EXAMPLES_A_CLASS:
            raise InvalidArgument(
                f"The target text has too few sentences that name a condition and look {name} to adapt to. "
                "Send more of it, or none.",
                reason="TOO_FEW_EXAMPLES",
                field="examples",
            )
        seeds[chosen] = side
    return seeds


def _most_confident(margins: NDArray, count: int) -> NDArray:
    best = np.argsort(-margins, kind="stable")[:count]
    return best[margins[best] > 0]


def _names_condition(sentence: Reading) -> bool:
    return any(mark.type == "condition" for mark in sentence.marks)


def _is_report(sentence: Reading) -> bool:
    return _names_condition(sentence) and any(mark.type in ("count", "time", "location") for mark in sentence.marks)


def _sample(sentences: list[Reading], most: int) -> list[Reading]:
    return random.Random(0).sample(sentences, min(most, len(sentences)))
