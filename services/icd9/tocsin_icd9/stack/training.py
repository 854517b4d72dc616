"""Training the stack. The forest learns from what the lower models say of notes that they were not fitted on."""

from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack

from tocsin_common.errors import InvalidArgument
from tocsin_common.progress import Progress, silent
from tocsin_common.slices import slices
from tocsin_common.tfidf import Vocabulary
from tocsin_icd9.coding import Trial, judge
from tocsin_icd9.forest import Forest
from tocsin_icd9.sparse import indicator
from tocsin_icd9.stack.linear import learn
from tocsin_icd9.stack.model import Describer, StackedCoder, matcher_for
from tocsin_icd9.stack.reading import Matches, read_note
from tocsin_icd9.tree import LabelTree

Case = tuple[NDArray[np.float32], NDArray[np.bool_], int]
"""A held-out note: its candidates' rows, which of them are right, and how many codes it has."""

_FOLDS = 8
_MAX_HELD_OUT = 2500
_MAX_WORDS = 200_000
_FORESTS = 4


def train_stack(
    texts: Iterable[str],
    labels: Sequence[Collection[str]],
    tree: LabelTree,
    *,
    min_notes: int,
    seed: int,
    progress: Progress = silent,
) -> tuple[StackedCoder, dict[str, float]]:
    """The coder, and its cross-validated scores. `texts` is read once, and no text is kept."""
    rng = np.random.default_rng(seed)
    order = rng.permutation(len(labels))[:_MAX_HELD_OUT]
    size = -(-len(labels) // _FOLDS)
    folds = list(slices(order, size))
    vocabulary, first_term, counts, matches = _read(texts, len(labels), tree, set(order.tolist()), min_notes, progress)
    numbers = [{tree.index[label] for label in own} for own in labels]
    truth = indicator([[number for number in own if tree.is_leaf[number]] for own in numbers], len(tree))

    cases: list[Case] = []
    for done, fold in enumerate(folds):
        progress(0.3 + 0.4 * done / len(folds), "Fitting the linear models")
        rest = np.setdiff1d(np.arange(len(labels)), fold)
        describer = Describer(tree, vocabulary, first_term, learn(counts[rest], truth[rest], rng))
        for note in fold.tolist():
            codes, rows = describer.describe(counts[note], matches.pop(note))
            known = ~_below(codes, numbers[note], tree)
            cases.append((rows[known], np.isin(codes[known], list(numbers[note])), truth[note].nnz))
    forest, trials = _fit_forests(cases, rng, progress)
    threshold, scores = judge(trials)
    return StackedCoder(tree, vocabulary, first_term, learn(counts, truth, rng), forest, threshold), scores


def _read(
    texts: Iterable[str], total: int, tree: LabelTree, held_out: set[int], min_notes: int, progress: Progress
) -> tuple[Vocabulary, int, csr_matrix, dict[int, Matches]]:
    """The features, where the terms start among them, their counts, and the held-out notes' matches."""
    matcher = matcher_for(tree)
    matches: dict[int, Matches] = {}
    term_names: list[list[str]] = []
    shared: dict[str, str] = {}

    def word_names() -> Iterator[list[str]]:
        for number, text in enumerate(texts):
            progress(0.3 * number / total, "Reading the notes")
            note = read_note(text, matcher)
            if number in held_out:
                matches[number] = note.matches
            term_names.append([shared.setdefault(clue.name, clue.name) for clue in note.terms])
            yield [clue.name for clue in note.words]

    words, word_counts = Vocabulary.fit(word_names(), min_documents=min_notes, max_terms=_MAX_WORDS)
    terms, term_counts = Vocabulary.fit(term_names)
    counts = hstack([word_counts, term_counts], format="csr", dtype=np.float32)
    return Vocabulary(words.terms + terms.terms), len(words), counts, matches


def _below(codes: NDArray[np.intp], given: set[int], tree: LabelTree) -> NDArray[np.bool_]:
    """The codes under a given label that is no leaf, of which it is unknown whether they are right."""
    headings = {number for number in given if not tree.is_leaf[number]}
    if not headings:
        return np.zeros(len(codes), bool)
    return np.array([code not in given and not headings.isdisjoint(tree.ancestors(code)) for code in codes], bool)


def _fit_forests(cases: Sequence[Case], rng: Generator, progress: Progress) -> tuple[Forest, list[Trial]]:
    """The average of several forests, each of which leaves out, and is tried on, a part of the notes."""
    forests, trials = [], []
    for part in range(_FORESTS):
        progress(0.7 + 0.25 * part / _FORESTS, "Stacking")
        rows, right, _ = zip(*(case for number, case in enumerate(cases) if number % _FORESTS != part), strict=True)
        targets = np.concatenate(right)
        if targets.all() or not targets.any():
            raise InvalidArgument(
                "There is nothing to learn: the notes must differ in their codes, and some codes must be leaves of the "
                "tree that several notes share.",
                reason="NOTHING_TO_LEARN",
            )
        forests.append(Forest.fit(np.concatenate(rows), targets, trees=110, rate=0.08, seed=int(rng.integers(2**31))))
        trials += [Trial(forests[-1].probabilities(rows), *rest) for rows, *rest in cases[part::_FORESTS]]  # type: ignore[arg-type]
    return Forest.averaged(forests), trials
