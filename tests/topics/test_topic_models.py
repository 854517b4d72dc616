from datetime import date

import numpy as np
import pytest
from scipy.sparse import csr_matrix

from tests.support.topics import SUBJECTS, tagged_pages
from tocsin_common.errors import InvalidArgument
from tocsin_topics.saving import from_data, to_data
from tocsin_topics.topic_models import spool, training
from tocsin_topics.topic_models.model import SAVED_CLASSES

MONTHS = {subject: date(2024, month, 9).toordinal() for month, subject in enumerate(SUBJECTS, 1)}
TEXTS = [
    training.Text(row["text"], row["id"], row["title"], MONTHS[row["tags"][0]], row["tags"])
    for row in tagged_pages(100)
]


@pytest.mark.parametrize(("method", "topics"), [("lda", 8), ("lsa", 6), ("plda", 1)])
def test_a_saved_model_finds_documents_on_the_same_subject(method, topics, monkeypatch):
    if method != "plda":
        pytest.importorskip("gensim", reason="LDA and LSA need the `all` extra")
    monkeypatch.setattr(spool, "_BATCH", 30)
    model = from_data(to_data(training.train(iter(TEXTS), method=method, topics=topics)), SAVED_CLASSES)
    for subject, similar in zip(SUBJECTS, model.similar(list(SUBJECTS.values()), 3), strict=True):
        assert all(subject in TEXTS[row].labels for row, _ in similar)
    assert model.shares(["comet orbit", "unknown"]).sum(axis=1) == pytest.approx([1, 0], abs=1e-5)
    assert model.similar(["unknown"], 3) == [[]]


def test_plda_gives_each_label_its_words_and_its_months():
    model = training.train(TEXTS, method="plda", topics=1)
    assert model.labels == [*SUBJECTS, ""]
    for words, subject in zip(model.words, SUBJECTS.values(), strict=False):
        assert {word for word, _ in words[:5]} <= set(subject.split())
    assert model.coherences[:5].min() > 0.2
    interval, periods = model.periods("month")
    assert (interval, periods[1].first_day) == ("month", date(2024, 2, 1))
    assert [period.shares[:5].argmax() for period in periods] == [0, 1, 2, 3, 4]


def test_coherence_is_one_for_words_that_always_meet_and_minus_one_if_they_never_do():
    counts = csr_matrix([[1, 2, 0, 1], [3, 1, 0, 0], [0, 0, 1, 1], [0, 0, 1, 0]])
    assert training.coherence([counts[:1], counts[1:]], np.array([[0, 1], [0, 2], [0, 3]])) == pytest.approx([1, -1, 0])


def test_documents_with_no_words_are_refused():
    with pytest.raises(InvalidArgument, match="share some words"):
        training.train([training.Text("the"), training.Text("12")], method="plda", topics=2)
