"""The regressions that prediction uses."""

import json

import numpy as np
import pytest

from tests.icd9.cases import notes
from tocsin_icd9.hslda.coder import TopicCoder
from tocsin_icd9.hslda.model import Hslda, HsldaSettings
from tocsin_icd9.hslda.refit import probit_regression, refitted
from tocsin_icd9.tree import LabelTree, Node, icd9_tree


def test_a_probit_regression_recovers_planted_weights():
    rng, weights = np.random.default_rng(0), np.array([1.5, -1, 0])
    design = rng.standard_normal((20_000, 3), np.float32)
    applies = design @ weights + rng.standard_normal(len(design)) > 0
    assert probit_regression(design, applies) == pytest.approx(weights, abs=0.12)
    assert not probit_regression(design[:0], applies[:0]).any()


def test_one_word_counts_in_a_long_note_and_only_under_its_parent():
    """Each word has a topic of its own. Word 2 means "tea" only beside word 1, which means "food"."""
    tree = LabelTree([Node("food"), Node("tea", "food")])
    chain = Hslda(tree, np.eye(3, dtype=np.float32), np.zeros((2, 3), np.float32), np.zeros(3, np.float32))
    kinds = {(1, 2): ["tea"], (1,): ["food"], (2,): [], (): []}
    documents = [np.array([0] * 50 + list(words), np.int32) for words in kinds]
    model = refitted(chain, documents * 100, list(kinds.values()) * 100, lambda done: None)
    chances = [model.probabilities(model.shares(model.token_topics(words))) for words in documents]
    assert np.array(chances) == pytest.approx(np.array([[1, 1], [1, 0], [0, 0], [0, 0]]), abs=0.3)


@pytest.mark.parametrize("negatives", [False, True])
def test_the_papers_setting_is_not_refitted_and_either_survives_saving(negatives):
    texts, labels = zip(*notes(30), strict=True)
    settings = HsldaSettings(topics=4, sweeps=2, negatives=negatives)
    coder, _ = TopicCoder.train(texts, labels, icd9_tree(), settings=settings, chains=2, min_notes=2)
    arrays, values = coder.state()
    assert ("biases" in arrays) == negatives
    restored = TopicCoder.from_state(arrays, json.loads(json.dumps(values)))
    assert restored.code(texts[0]).scores == pytest.approx(coder.code(texts[0]).scores, abs=1e-5)
