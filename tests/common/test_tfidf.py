import json

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from tocsin_common.tfidf import Analyzer, Tfidf, Vocabulary

TEXTS = ["Cholera cases rise, cholera spreads", "Measles cases fall", "", "Cholera vaccine arrives"]


def test_vectors_equal_those_of_scikit_learn():
    analyzer = Analyzer(ngrams=2, characters=4)
    model, vectors = Tfidf.fit(TEXTS, analyzer)
    peer = TfidfVectorizer(analyzer=analyzer, sublinear_tf=True)
    assert np.allclose(vectors.toarray(), peer.fit_transform(TEXTS).toarray(), atol=1e-6)
    assert model.vocabulary.terms == list(peer.get_feature_names_out())


def test_the_state_restores_the_vectoriser():
    model, vectors = Tfidf.fit(TEXTS, Analyzer(ngrams=2, singulars=True))
    settings, idf = model.state()
    restored = Tfidf.from_state(json.loads(json.dumps(settings)), idf)
    assert np.array_equal(restored.transform(TEXTS).toarray(), vectors.toarray())
    assert restored.transform(["unheard words"]).nnz == 0


def test_limits_drop_rare_and_common_terms():
    documents = [["a", "b", "c"], ["a", "b", "b"], ["a", "d"]]
    vocabulary, counts = Vocabulary.fit(documents, min_documents=2, max_share=0.9)
    assert vocabulary.terms == ["b"]
    assert counts.toarray().tolist() == [[1], [2], [0]]
    assert Vocabulary.fit(documents, max_terms=2)[0].terms == ["a", "b"]


def test_no_texts_and_no_terms_give_empty_matrices():
    assert Tfidf.fit([])[1].shape == (0, 0)
    model, vectors = Tfidf.fit(["the", ""])
    assert vectors.shape == (2, 0)
    assert model.transform(["cholera"]).shape == (1, 0)
