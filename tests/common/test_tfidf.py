import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from tocsin_common.text import words
from tocsin_common.tfidf import Vocabulary, inverse_frequencies, weigh

TEXTS = ["Cholera cases rise, cholera spreads", "Measles cases fall", "", "Cholera vaccine arrives"]


def test_vectors_equal_those_of_scikit_learn():
    vocabulary, counts = Vocabulary.fit(map(words, TEXTS))
    peer = TfidfVectorizer(analyzer=words, sublinear_tf=True)
    vectors = weigh(counts, inverse_frequencies(counts))
    assert np.allclose(vectors.toarray(), peer.fit_transform(TEXTS).toarray(), atol=1e-6)
    assert vocabulary.terms == list(peer.get_feature_names_out())
    assert np.array_equal(vocabulary.count(map(words, TEXTS)).toarray(), counts.toarray())


def test_limits_drop_rare_terms():
    documents = [["a", "b", "c"], ["a", "b", "b"], ["a", "d"]]
    vocabulary, counts = Vocabulary.fit(documents, min_documents=2)
    assert vocabulary.terms == ["a", "b"]
    assert counts.toarray().tolist() == [[1, 1], [1, 2], [1, 0]]
    assert Vocabulary.fit(documents, max_terms=1)[0].terms == ["a"]


def test_no_texts_and_no_terms_give_empty_matrices():
    assert Vocabulary.fit([])[1].shape == (0, 0)
    vocabulary, counts = Vocabulary.fit([[], []])
    assert weigh(counts, inverse_frequencies(counts)).shape == (2, 0)
    assert vocabulary.count([["cholera"]]).shape == (1, 0)
