import json

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from tests.icd9.cases import notes
from tocsin_icd9.forest import Forest
from tocsin_icd9.stack.model import StackedCoder
from tocsin_icd9.stack.training import train_stack
from tocsin_icd9.tree import LabelTree, Node, icd9_tree


@pytest.fixture(scope="module")
def coder():
    return train_stack(*zip(*notes(), strict=True), icd9_tree(), min_notes=5, seed=0)[0]


def assigned(coder, text):
    return {coder.tree.ids[code] for code in np.flatnonzero(coder.code(text).scores >= coder.threshold)}


def test_it_learns_wording_that_the_classification_lacks(coder):
    text = "Noted cloudy urine. Noted vasopressor support. No diabetes. Lives alone."
    assert assigned(coder, text) == {"599.0", "038.9"}
    start, end, _ = coder.code(text).explain(coder.tree.index["038.9"]).passages[0]
    assert "vasopressor" in text[start:end] or "support" in text[start:end]


def test_a_code_never_seen_in_training_is_suggested(coder):
    scores = coder.code("Noted pneumonia. Noted osteoporosis. Noted hypertension. Slept well.").scores
    best = [coder.tree.ids[code] for code in np.argsort(-scores)[:10]]
    assert set(best[:2]) == {"486", "401.9"}
    assert "733.00" in best
    assert scores[coder.tree.index["733.00"]] > 0


def test_a_saved_coder_gives_the_same_scores_and_holds_no_rare_word(coder):
    arrays, values = coder.state()
    saved = json.dumps(values)
    assert "vasopressor" in saved
    assert "quixot" not in saved.lower()
    text = notes(1, seed=5)[0][0]
    assert np.array_equal(StackedCoder.from_state(arrays, json.loads(saved)).code(text).scores, coder.code(text).scores)


def test_a_note_with_nothing_known_gets_nothing_assigned(coder):
    assert assigned(coder, "…") == set()


def test_it_takes_any_tree_and_repeats_with_a_seed():
    tree = LabelTree.checked([Node("food"), Node("tea", "food"), Node("rice", "food"), Node("hat")])
    texts = {"tea": "green leaves to brew", "rice": "long grains to boil", "hat": "felt brim to wear"}
    cases = [(text, [label]) for label, text in texts.items()] * 10
    one, other = (train_stack(*zip(*cases, strict=True), tree, min_notes=2, seed=1)[0] for _ in range(2))
    assert assigned(one, "Boil the grains") == {"rice"}
    assert np.array_equal(one.code("brim").scores, other.code("brim").scores)


def test_the_forest_agrees_with_scikit_learn(monkeypatch):
    fitted, fit = [], HistGradientBoostingClassifier.fit
    monkeypatch.setattr(HistGradientBoostingClassifier, "fit", lambda *given: fitted.append(fit(*given)) or fitted[0])
    rng = np.random.default_rng(0)
    rows = rng.normal(size=(600, 5)).astype(np.float32)
    forest = Forest.fit(rows, rows[:, 0] * rows[:, 1] + rng.normal(size=600) > 0, trees=15, rate=0.2, seed=0)
    assert forest.probabilities(rows) == pytest.approx(fitted[0].predict_proba(rows)[:, 1], abs=1e-5)
    assert Forest.averaged([forest, forest]).log_odds(rows) == pytest.approx(forest.log_odds(rows), abs=1e-5)
