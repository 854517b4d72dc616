import numpy as np
import pytest
from scipy.sparse import csr_matrix

from tocsin_common.errors import InvalidArgument
from tocsin_common.plda import Plda

# Three planted topics of five words each.
TOPICS = np.kron(np.eye(3), np.full(5, 0.2))


def draw(mixtures, seed=1):
    random = np.random.default_rng(seed)
    return csr_matrix([random.multinomial(40, np.array(mixture) @ TOPICS) for mixture in mixtures])


@pytest.fixture(scope="module")
def labelled():
    counts = draw([mix for own in np.linspace(0, 1, 30) for mix in ([own, 0, 1 - own], [0, own, 1 - own])])
    return Plda.fit(counts, [["ill"], ["well"]] * 30, sweeps=100)


def test_shared_words_go_to_the_background_and_the_rest_to_their_label(labelled):
    model, shares = labelled
    assert model.labels == ["ill", "well"]
    assert np.abs(model.word_topics.T - TOPICS).max() < 0.08
    assert not shares[::2, 1].any()
    assert np.allclose(shares.sum(axis=1), 1)


def test_new_text_gets_its_label_whatever_the_batch(labelled):
    model, _ = labelled
    counts = draw([[0.8, 0, 0.2], [0, 0.8, 0.2], [0, 0, 1]], seed=2)
    shares = model.infer(counts) @ (model.owners[:, None] == np.arange(len(model.labels)))
    assert np.allclose(shares, [[0.8, 0], [0, 0.8], [0, 0]], atol=0.2)
    assert np.array_equal(model.infer(counts[1]), model.infer(counts)[1:2])
    assert not model.infer(csr_matrix((1, 15))).any()


def test_with_no_labels_it_is_lda_and_a_seed_fixes_the_result():
    counts = draw(np.random.default_rng(0).dirichlet([0.2] * 3, 90))
    model, _ = Plda.fit(counts, background_topics=3, sweeps=100, seed=5)
    assert all(np.abs(model.word_topics.T - topic).max(axis=1).min() < 0.08 for topic in TOPICS)
    assert np.array_equal(Plda.fit(counts, background_topics=3, sweeps=100, seed=5)[0].word_topics, model.word_topics)


def test_labels_may_own_different_numbers_of_topics():
    model, _ = Plda.fit(draw(np.eye(3)), [["a"], ["b"], []], topics_per_label={"a": 2, "b": 1}, sweeps=2)
    assert model.owners.tolist() == [0, 0, 1, -1]


def test_an_unlabelled_document_needs_a_background_topic():
    with pytest.raises(InvalidArgument, match="background"):
        Plda.fit(draw(np.eye(3)), [["a"], ["b"], []], background_topics=0)
