import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support

from tests.support.commands import Command, write_jsonl
from tocsin.evaluation import Tally

LABELS = st.sets(st.sampled_from("abc"))


@given(st.lists(st.tuples(LABELS, LABELS), min_size=1))
def test_the_figures_agree_with_scikit_learn(pairs):
    tally = Tally()
    for true, assigned in pairs:
        tally.add(true, assigned, [])
    result = tally.result("model")
    true, assigned = (
        np.array([[label in row for label in "abc"] for row in rows]) for rows in zip(*pairs, strict=True)
    )
    expected = precision_recall_fscore_support(true, assigned, average="micro", zero_division=0)[:3]
    assert (result.precision, result.recall, result.f1) == pytest.approx(expected)


def test_average_precision_counts_a_label_that_was_never_ranked():
    tally = Tally()
    tally.add({"a", "b"}, [], ["x", "a"])
    assert tally.result("model").mean_average_precision == 0.25


def test_a_filter_and_a_coder_are_scored_and_a_bad_label_is_named(stack, tmp_path):
    tocsin = Command(stack.data)
    outbreak, sport = "Cholera has killed 40 people in Zambia this week.", "The home team won."
    rows = [(outbreak, "Yes"), (sport, "no"), (sport, "TRUE"), (sport, "perhaps")]
    file = write_jsonl(tmp_path / "labelled.jsonl", [{"text": text, "ok": label} for text, label in rows])
    (result,) = tocsin.json("evaluate", file, "--model", "news", "--label", "ok")
    assert result == {"model": "news@0", "examples": 3, "precision": 1, "recall": 0.5, "f1": pytest.approx(2 / 3)}

    file = write_jsonl(tmp_path / "notes.jsonl", [{"text": "Essential hypertension.", "codes": "4019"}, {"codes": "1"}])
    done = tocsin("evaluate", file, "--model", "matching", "--label", "codes")
    assert ["401.9", "1", "1.000", "1.000", "1.000"] in [line.split() for line in done.stdout.splitlines()]
    assert "line 2" in done.stderr
