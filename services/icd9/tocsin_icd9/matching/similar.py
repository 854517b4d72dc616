"""The codes nearest to a short phrase, whether or not it is a term of the classification.

Terms that share concepts with the phrase, or near spellings of them, propose their codes, and a small forest ranks
those. `tools/models/matching.py` fits it by hiding terms from the lexicon and asking for them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from tocsin_common.tfidf import Vocabulary, inverse_frequencies, weigh
from tocsin_icd9.matching.concepts import NEGATORS, Word
from tocsin_icd9.matching.lexicon import Lexicon
from tocsin_icd9.sparse import entries, largest, row_sums, weighted_rows
from tocsin_icd9.tree import icd9_tree

_TERMS = 120
_CODES = 25
_POOLED_CODES = 10
_NEAR_SPELLINGS = 6
_LEAST_LIKENESS = 0.33
_IMPLIED = 0.8
_UNKNOWN_WEIGHT = 7.0


class Candidates(NamedTuple):
    """Codes, each with its nearest term, whether the phrase says all of that term, and a row of features."""

    codes: NDArray[np.int32]
    terms: NDArray[np.intp]
    complete: NDArray[np.bool_]
    features: NDArray[np.float32]


class _Query(NamedTuple):
    weights: NDArray[np.float64]  # of each concept of the phrase, summing to 1
    likeness: NDArray[np.float64]  # between those and the lexicon's concepts
    absent: NDArray[np.float64]  # 1 for a concept of the lexicon that the phrase denies
    mass: float
    facts: list[float]


class Neighbours:
    """Proposes and describes candidates. The terms marked in `hidden` are as if they did not exist."""

    def __init__(self, lexicon: Lexicon, hidden: NDArray[np.bool_] | None = None) -> None:
        self._lexicon, tree = lexicon, icd9_tree()
        self._shown = np.ones(len(lexicon.codes), bool) if hidden is None else ~hidden
        self._grams, counts = Vocabulary.fit(map(_letter_runs, lexicon.concepts))
        self._gram_idf = inverse_frequencies(counts)
        self._spellings = weigh(counts, self._gram_idf).T.tocsr()
        self._said = lexicon.required + lexicon.optional
        self._pools = lexicon.pooled(lexicon.codes, self._shown)
        self._pool_holders = self._pools.T.tocsr().sign()
        self._category_pools = lexicon.pooled(lexicon.categories[lexicon.codes], self._shown)
        self._term_counts = np.bincount(lexicon.codes[self._shown], minlength=len(tree))
        self._chapters = tree.roots
        self._chapter_pools = lexicon.pooled(self._chapters[lexicon.codes], self._shown)
        self._concept_uses = np.asarray(self._pools.sum(axis=0)).ravel()
        # The first term of a code that comes from its own title.
        self._titles = np.zeros(len(tree), np.intp)
        own = np.flatnonzero(lexicon.sources == 1)[::-1]
        self._titles[lexicon.codes[own]] = own

    def candidates(self, words: Sequence[Word]) -> Candidates | None:
        """None if nothing in the classification is like these words."""
        lexicon, query = self._lexicon, self._query(words)
        if query is None:
            return None
        present = query.likeness.max(axis=0)
        columns = np.flatnonzero(present)
        found = weighted_rows(lexicon.holders, columns, (present * lexicon.weights)[columns]) * self._shown
        touched = np.flatnonzero(found)
        if not len(touched):
            return None
        rough = found[touched] / (lexicon.masses[touched] + query.mass)
        pooled = weighted_rows(self._pool_holders, columns, (present * lexicon.weights)[columns])
        pooled /= 1 + 0.04 * np.log1p(self._term_counts)
        extra = largest(pooled, _POOLED_CODES)
        terms = np.union1d(touched[largest(rough, _TERMS)], self._titles[extra])

        covered = found[terms] / lexicon.masses[terms]
        explained = self._explained(self._said, terms, query)
        fit = 2 * covered * explained / np.maximum(covered + explained, 1e-9)
        order = np.argsort(-fit, kind="stable")
        _, firsts = np.unique(lexicon.codes[terms[order]], return_index=True)
        best = order[np.sort(firsts)]
        best = best[(np.arange(len(best)) < _CODES) | np.isin(lexicon.codes[terms[best]], extra)]
        codes = lexicon.codes[terms[best]]
        exact = row_sums(lexicon.required, terms[best], (present >= _IMPLIED) * lexicon.weights)
        exact /= lexicon.masses[terms[best]]
        table = [
            fit[best],
            fit[best] - fit.max(),
            np.arange(len(best)),
            covered[best],
            explained[best],
            exact,
            pooled[codes] / pooled.max(),
            *self._votes(lexicon.codes[terms], fit, codes),
            *self._about_terms(terms[best], present, query),
            *self._about_codes(codes, found, query),
            *(np.full(len(best), fact) for fact in query.facts),
        ]
        return Candidates(codes, terms[best], exact > 0.999, np.array(table, np.float32).T.copy())

    def _query(self, words: Sequence[Word]) -> _Query | None:
        lexicon = self._lexicon
        implied: dict[str, list[str]] = {}
        absent, denying = np.zeros(len(lexicon.concepts)), False
        for word in words:
            denying = (word.text in NEGATORS and bool(implied)) or (denying and word.text not in (",", ")"))
            for concept in word.means:
                if denying and concept in lexicon.columns:
                    absent[lexicon.columns[concept]] = 1
                elif not denying and concept != "other":
                    implied.setdefault(concept, []).extend(word.implies)
        if not implied:
            return None
        likeness, weights = np.zeros((len(implied), len(lexicon.concepts))), np.full(len(implied), _UNKNOWN_WEIGHT)
        spellings = weigh(self._grams.count(map(_letter_runs, implied)), self._gram_idf)
        for row, (concept, broader) in enumerate(implied.items()):
            _, grams, values = entries(spellings, np.array([row]))
            alike = weighted_rows(self._spellings, grams, values) * (self._concept_uses > 0)
            alike *= len(grams) / len(set(_letter_runs(concept)))
            near = largest(alike, _NEAR_SPELLINGS, above=_LEAST_LIKENESS)
            column = lexicon.columns.get(concept)
            if known := column is not None and self._concept_uses[column] > 0:
                weights[row] = lexicon.weights[column]
            likeness[row, near] = alike[near] * (0.6 if known else 0.79)
            likeness[row, [lexicon.columns[other] for other in broader if other in lexicon.columns]] = _IMPLIED
            if known:
                likeness[row, column] = 1
        unknown = weights[likeness.max(axis=1) < 1].sum() / weights.sum()
        texts = {word.text for word in words}
        facts = [
            len(implied),
            weights.sum(),
            unknown,
            bool(texts & {"nos", "unspecified"}),
            bool(texts & {"other", "nec"}),
        ]
        return _Query(weights / weights.sum(), likeness, absent, weights.sum(), facts)

    @staticmethod
    def _explained(matrix: csr_matrix, rows: NDArray[np.integer], query: _Query) -> NDArray[np.float64]:
        """The share of the phrase that each of some rows of concepts accounts for."""
        return query.weights @ Neighbours._each_concept(matrix, rows, query)

    @staticmethod
    def _each_concept(matrix: csr_matrix, rows: NDArray[np.integer], query: _Query) -> NDArray[np.float64]:
        places, columns, _ = entries(matrix, rows)
        alike = query.likeness.max(axis=0)[columns] > 0
        best = np.zeros((len(rows), len(query.weights)))
        np.maximum.at(best, places[alike], query.likeness[:, columns[alike]].T)
        return best.T

    def _votes(
        self, voters: NDArray[np.int32], fit: NDArray[np.float64], codes: NDArray[np.int32]
    ) -> list[NDArray[np.float64]]:
        """The share of the near terms that belong to each code, to its parent, to its category and to its chapter."""
        say = np.exp(10 * fit) / np.exp(10 * fit).sum()
        groupings = (icd9_tree().parents, self._lexicon.categories, self._chapters)
        return [(codes[:, None] == voters) @ say, *((group[codes, None] == group[voters]) @ say for group in groupings)]

    def _about_terms(self, terms: NDArray[np.intp], present: NDArray[np.float64], query: _Query) -> list[NDArray]:
        lexicon = self._lexicon
        return [
            row_sums(lexicon.required, terms, (1 - present) * lexicon.weights),
            row_sums(lexicon.optional, terms, present * lexicon.weights),
            row_sums(lexicon.absent, terms, present),
            row_sums(lexicon.absent, terms, query.absent),
            row_sums(lexicon.required, terms, query.absent),
            np.diff(lexicon.absent.indptr)[terms],
            lexicon.sizes[terms],
            np.maximum(lexicon.sources[terms], 1),
            *(flags[terms] for flags in (lexicon.residual, lexicon.default, lexicon.split)),
        ]

    def _about_codes(self, codes: NDArray[np.int32], found: NDArray[np.float64], query: _Query) -> list[NDArray]:
        lexicon, titles = self._lexicon, self._titles[codes]
        in_pool = self._each_concept(self._pools, codes, query)
        in_category = self._each_concept(self._category_pools, lexicon.categories[codes], query)
        pool_share, category_share = query.weights @ in_pool, query.weights @ in_category
        return [
            pool_share,
            pool_share - pool_share.max(),
            category_share,
            category_share - category_share.max(),
            in_pool[query.weights.argmax()],
            in_pool[-1],
            in_pool[0],
            in_category.min(axis=0),
            self._typical(self._pools, codes, query),
            self._typical(self._category_pools, lexicon.categories[codes], query),
            self._typical(self._chapter_pools, self._chapters[codes], query),
            found[titles] / lexicon.masses[titles],
            lexicon.masses[titles] - found[titles],
            self._explained(self._said, titles, query),
            lexicon.residual[titles],
            lexicon.default[titles],
            self._term_counts[codes],
            self._chapters[codes],
        ]

    def _typical(self, pools: csr_matrix, rows: NDArray[np.integer], query: _Query) -> NDArray[np.float64]:
        """The share of all uses of the phrase's concepts that falls to each row."""
        distinct, places = np.unique(rows, return_inverse=True)
        shares = (query.weights @ query.likeness**3) / (self._concept_uses + 1)
        within, columns, uses = entries(pools, distinct)
        return np.bincount(within, shares[columns] * uses, minlength=len(distinct))[places].astype(float)


def _letter_runs(concept: str) -> list[str]:
    padded = f"<{concept}>"
    return [padded[start : start + size] for size in (3, 4) for start in range(len(padded) - size + 1)]
