"""The stacked coder at work: propose codes for a note, describe each, and let the forest score them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common.tfidf import Vocabulary, weigh
from tocsin_icd9.coding import Coded, Evidence, Passage, strongest
from tocsin_icd9.forest import Forest
from tocsin_icd9.matching.coder import Finding, MatchingCoder, grouped
from tocsin_icd9.matching.concepts import EDITION
from tocsin_icd9.sparse import entries, largest, pack_matrix, unpack_matrix, weighted_rows
from tocsin_icd9.stack.reading import Matches, read_note
from tocsin_icd9.tree import LabelTree, icd9_tree

_LINEAR_CODES = 50
_CUED_CODES = 60
_COMMON_CODES = 25
_LEAST_CUE = 0.1
_CLEAR_MENTION = 0.3


@dataclass(frozen=True)
class Learnt:
    """What the coded notes taught. The matrices have a row for each feature and a column for each node."""

    idf: NDArray[np.float32]
    holders: NDArray[np.int64]  # notes with each feature
    uses: NDArray[np.int32]  # notes with each code
    weights: csr_matrix
    biases: NDArray[np.float32]
    cues: csr_matrix  # notes with both, for each code's most telling features
    notes: int

    @cached_property
    def best_cues(self) -> NDArray[np.float32]:
        """For each feature, the most notes that it shares with any code of which it is a cue."""
        return self.cues.max(axis=1).toarray().ravel() if self.cues.nnz else np.zeros(len(self.idf), np.float32)


class Describer:
    """Makes the forest's rows. Features before `first_term` are a note's words, and the rest its matched terms."""

    def __init__(self, tree: LabelTree, vocabulary: Vocabulary, first_term: int, learnt: Learnt) -> None:
        self._tree, self._vocabulary, self._first_term, self._learnt = tree, vocabulary, first_term, learnt
        self._parents = tree.parents + 1
        grandparents = np.where(tree.parents >= 0, tree.parents[tree.parents], -1) + 1
        self._groupings = (self._parents, grandparents)
        shares = learnt.uses / learnt.notes
        kin = [np.bincount(group, shares)[group] for group in self._groupings]
        # ICD-9-CM ends "other" codes in 8 and "unspecified" ones in 9 or 0.
        endings = [int(label[-1]) if label[-1].isdecimal() else -1 for label in tree.ids]
        self._facts = np.column_stack([shares, *kin, shares / (kin[0] + 1e-9), tree.roots, endings])
        self._common = largest(shares, _COMMON_CODES)

    def describe(self, counts: csr_matrix, matches: Matches) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
        """The candidate leaves for a note, whose features are the one row of `counts`, and a row for each."""
        learnt, vector = self._learnt, weigh(counts, self._learnt.idf)
        margins = weighted_rows(learnt.weights, vector.indices, vector.data) + learnt.biases
        cued = self._cued(counts)
        codes = np.unique(
            np.concatenate(
                [
                    matches.codes,
                    largest(margins, _LINEAR_CODES, above=-2),
                    largest(cued[0], _CUED_CODES, above=_LEAST_CUE),
                    self._common,
                ]
            )
        )
        matched = np.zeros((len(codes), matches.table.shape[1] + 2), np.float32)
        matched[np.searchsorted(codes, matches.codes)] = np.column_stack([matches.table, *self._record(matches)])
        columns = [matched, self._facts[codes], margins[codes], margins[codes] - margins.max(), cued[:, codes].T]
        for values in (matched[:, 0], cued[0, codes], margins[codes] + 3):
            columns += [values - _best_of_others(values, group[codes]) for group in self._groupings]
        columns.append(np.full(len(codes), len(counts.indices)))
        leaves = self._tree.is_leaf[codes]
        return codes[leaves], np.column_stack(columns).astype(np.float32)[leaves]

    def _cued(self, counts: csr_matrix) -> NDArray[np.float64]:
        """For every code, how well the note's features have foretold it."""
        learnt = self._learnt
        places, codes, together = entries(learnt.cues, counts.indices)
        features = counts.indices[places]
        precision = together / (learnt.holders[features] + 1)
        recall = together / (learnt.uses[codes] + 1)
        # A feature that goes still better with another code is probably that one's.
        owned = precision * together / learnt.best_cues[features]
        is_term = features >= self._first_term
        rows = np.zeros((8, len(learnt.uses)))
        strength = np.sqrt(owned * recall)
        each = (
            strength,
            precision,
            owned,
            precision * is_term,
            strength * is_term,
            strength * np.log1p(counts.data[places]),
        )
        for row, values in zip(rows, each, strict=False):
            np.maximum.at(row, codes, values)
        np.add.at(rows[-2], codes, strength**2)
        np.maximum.at(rows[-1], codes, together * (strength == rows[0, codes]))
        return rows

    def _record(self, matches: Matches) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """How often each match's term was met in training, and in what share of those notes its code was given."""
        columns = np.array([self._vocabulary.columns.get(key, -1) for key in matches.keys], np.intp)
        known = np.flatnonzero(columns >= 0)
        met, given = np.zeros(len(columns)), np.zeros(len(columns))
        met[known] = self._learnt.holders[columns[known]]
        places, codes, together = entries(self._learnt.cues, columns[known])
        own = codes == matches.codes[known][places]
        given[known[places[own]]] = together[own]
        return met, (given + 0.3) / (met + 1)


def _best_of_others(values: NDArray[np.floating], groups: NDArray[np.integer]) -> NDArray[np.float64]:
    """For each value, the largest of the others in its group, or 0."""
    order = np.lexsort((-values, groups))
    ordered, grouping = np.append(values[order], 0), np.append(groups[order], -1)
    firsts = np.searchsorted(grouping[:-1], grouping[:-1])
    rivals = firsts + (firsts == np.arange(len(order)))
    best = np.zeros(len(values))
    best[order] = ordered[rivals] * (grouping[rivals] == grouping[:-1])
    return best


def matcher_for(tree: LabelTree, edition: int = EDITION) -> MatchingCoder | None:
    """The classification's terms say nothing about the user's own tree."""
    return MatchingCoder(edition=edition) if tree is icd9_tree() else None


class StackedCoder:
    """A trained coder whose scores are probabilities. It can suggest any code, seen in training or not."""

    def __init__(
        self,
        tree: LabelTree,
        vocabulary: Vocabulary,
        first_term: int,
        learnt: Learnt,
        forest: Forest,
        threshold: float,
        edition: int = EDITION,
    ) -> None:
        self.tree, self.threshold, self._edition = tree, threshold, edition
        self._vocabulary, self._first_term, self._learnt, self._forest = vocabulary, first_term, learnt, forest
        self._matcher, self._describer = matcher_for(tree, edition), Describer(tree, vocabulary, first_term, learnt)

    def code(self, text: str) -> Coded:
        note = read_note(text, self._matcher)
        counts = self._vocabulary.count([[clue.name for clue in (*note.words, *note.terms)]])
        codes, rows = self._describer.describe(counts, note.matches)
        scores = np.zeros(len(self.tree))
        scores[codes] = self._forest.probabilities(rows)
        columns = self._vocabulary.columns
        clues = reversed([*note.words, *note.terms])
        spans = {columns[clue.name]: (clue.start, clue.end) for clue in clues if clue.name in columns}
        named = grouped([finding._replace(code=finding.mention.code) for finding in note.findings])
        named |= grouped(note.findings)
        excluded = self._matcher.excluded(text, note.findings) if self._matcher else {}
        return Coded(scores, lambda code: self._explain(code, named.get(code, ()), spans).widened(text), excluded)

    def state(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """What to save: arrays, and JSON values."""
        learnt = self._learnt
        arrays = {name: getattr(learnt, name) for name in ("idf", "holders", "uses", "biases")} | self._forest.state()
        arrays |= pack_matrix("weights", learnt.weights) | pack_matrix("cues", learnt.cues)
        values = {"tree": self.tree.state(), "features": self._vocabulary.terms, "first_term": self._first_term}
        return arrays, values | {"notes": learnt.notes, "threshold": self.threshold, "edition": self._edition}

    @classmethod
    def from_state(cls, arrays: Mapping[str, Any], values: Mapping[str, Any]) -> Self:
        """The coder that gave this `state`."""
        learnt = Learnt(
            **{name: arrays[name] for name in ("idf", "holders", "uses", "biases")},
            **{name: unpack_matrix(name, arrays) for name in ("weights", "cues")},
            notes=values["notes"],
        )
        tree, vocabulary = LabelTree.from_state(values["tree"]), Vocabulary(values["features"])
        forest, edition = Forest.from_state(arrays), values.get("edition", 1)
        return cls(tree, vocabulary, values["first_term"], learnt, forest, values["threshold"], edition)

    @cached_property
    def _cues_by_code(self) -> csr_matrix:
        return self._learnt.cues.T.tocsr()

    def _explain(self, code: int, findings: Sequence[Finding], spans: Mapping[int, tuple[int, int]]) -> Evidence:
        """The code's own mentions or, without a clear one, the note's features that have best foretold it."""
        named = self._matcher.evidence(findings) if self._matcher else Evidence()
        if named.passages and named.passages[0].weight >= _CLEAR_MENTION:
            return named
        cues, learnt = self._cues_by_code, self._learnt
        part = slice(cues.indptr[code], cues.indptr[code + 1])
        passages = [
            Passage(*spans[feature], together / float(learnt.holders[feature] + 1))
            for feature, together in zip(cues.indices[part].tolist(), cues.data[part].tolist(), strict=True)
            if feature in spans
        ]
        passages += named.passages
        floor = max((passage.weight / 2 for passage in passages), default=0)
        return named._replace(passages=strongest([passage for passage in passages if passage.weight >= floor]))
