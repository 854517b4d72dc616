"""Build the shipped coder "matching": the forest that ranks the codes nearest to a phrase.

It learns from the classification alone. Terms are hidden from the lexicon, a fold at a time, and asked for as phrases.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

import tocsin_icd9
from tocsin.v1.models_pb2 import Model
from tocsin_common.models import ModelData, write_shipped
from tocsin_icd9.forest import Forest
from tocsin_icd9.matching.lexicon import SOURCES, lexicon
from tocsin_icd9.matching.similar import Candidates, Neighbours

FOLDS = 10
HIDDEN_PHRASES = 1100
KNOWN_PHRASES = 400
MAX_PHRASE_WORDS = 6


def questions(rng: np.random.Generator) -> Iterator[tuple[Candidates, int]]:
    """The candidates for a phrase, and the right code."""
    terms = lexicon()
    sources = np.array(SOURCES)[terms.sources]
    # A text's readings, and other texts that read the same, are hidden together.
    folds = rng.integers(FOLDS, size=len(terms.codes))
    for keys in (terms.masses.round(9), np.array(terms.texts, object)):
        _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
        folds = folds[firsts][places]
    askable = ~terms.split & (terms.sizes <= MAX_PHRASE_WORDS) & ~terms.residual
    chances = askable * np.select([np.isin(sources, ["inclusion", "clinical"]), sources == "reference"], [1, 0.4], 0.15)
    for fold in range(FOLDS):
        hidden = (folds == fold) & ~np.isin(sources, ["title", "heading"])
        neighbours = Neighbours(terms, hidden)
        for among, count in ((hidden, HIDDEN_PHRASES), (~hidden, KNOWN_PHRASES)):
            for term in rng.choice(len(among), count, replace=False, p=among * chances / (among @ chances)):
                if found := neighbours.candidates(terms.thesaurus.read(terms.texts[term])):
                    yield found, terms.codes[term]


def main() -> None:
    asked = list(questions(np.random.default_rng(0)))
    rows = np.concatenate([found.features for found, _ in asked])
    targets = np.concatenate([found.codes == code for found, code in asked])
    forest = Forest.fit(rows, targets, trees=250, rate=0.08, seed=0)
    manifest = Model(
        kind="coder",
        method="matching",
        data="The titles and terms of ICD-9-CM and ICD-10-CM (NCHS and CMS), and model-written clinical synonyms",
        examples=len(asked),
    )
    write_shipped(Path(tocsin_icd9.__file__).parent / "shipped" / "matching", manifest, ModelData(forest.state()))
    print(f"matching: {len(asked):,} phrases, the right code among the candidates of {targets.sum():,}")


if __name__ == "__main__":
    main()
