import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import random as sparse_random

from tests.support.filters import labelled
from tocsin_relevance import ridge
from tocsin_relevance.drift import Sample, measure_drift
from tocsin_relevance.filters.corrected import CorrectedFilter
from tocsin_relevance.filters.features import emphasis
from tocsin_relevance.filters.hashing import Index, find_tokens, plain
from tocsin_relevance.filters.sentence_training import feature_matrix, train_sentence_filter
from tocsin_relevance.filters.stored import StoredFilter, restore
from tocsin_relevance.filters.words import WordFilter
from tocsin_relevance.measures import best_threshold, calibrate, logit, sigmoid
from tocsin_relevance.reading import Reading
from tocsin_relevance.vectors import Landmarks, Vectors

ROWS = labelled(60)
TEXTS, LABELS = [row["text"] for row in ROWS], np.array([row["relevant"] for row in ROWS])


def whole(text):
    return Reading(text, [(0, len(text))])


@pytest.fixture(scope="module")
def filters():
    words, _ = WordFilter.train(TEXTS, LABELS, embed=False)
    sentences, _ = train_sentence_filter(list(map(whole, TEXTS)), LABELS)
    return words, sentences, CorrectedFilter.train(sentences, list(map(whole, TEXTS[:9])), ~LABELS[:9])


@pytest.mark.parametrize("start", [None, np.ones((40, 3), np.float32)], ids=["cold", "warm"])
def test_ridge_agrees_with_the_closed_form_on_every_subset(start):
    draw = np.random.default_rng(0)
    words = sparse_random(40, 30, 0.2, "csr", np.float32, random_state=0)
    vectors = Vectors(words, draw.normal(0, 0.3, (40, 5)).astype(np.float32))
    labels, subsets = draw.random(40) < 0.4, draw.random((40, 3)) < 0.7
    dense = np.hstack([words.toarray(), vectors.meanings])
    for scores, rows in zip(
        ridge.fit_subsets(vectors, labels, subsets, start).scores(vectors).T, subsets.T, strict=True
    ):
        mean = labels[rows].mean()
        duals = np.linalg.solve(dense[rows] @ dense[rows].T + np.eye(rows.sum()), labels[rows] - mean)
        assert scores == pytest.approx(dense @ dense[rows].T @ duals + mean, abs=0.02)


def test_whitened_landmarks_reproduce_their_kernel():
    embeddings = np.random.default_rng(0).normal(size=(30, 8)).astype(np.float32)
    landmarks = Landmarks.choose(embeddings, 30)
    vectors = landmarks.similarities(embeddings) @ landmarks.whitening()
    assert np.sort(vectors @ vectors.T, axis=1) == pytest.approx(np.sort(landmarks.similarities(embeddings)), abs=0.02)


def test_calibration_recovers_true_probabilities():
    draw = np.random.default_rng(0)
    scores = draw.normal(5, 0.2, 20_000)
    slope, offset = calibrate(scores, draw.random(len(scores)) < sigmoid(10 * scores - 51))
    assert (slope, offset) == pytest.approx((10, -51), rel=0.05)


@given(st.lists(st.floats(-50, 50), min_size=2, max_size=20), st.randoms())
def test_calibration_is_finite_and_never_reverses_the_order(scores, draw):
    labels = np.array([True, False] + [draw.random() < 0.5 for _ in scores[2:]])
    calibration = calibrate(np.array(scores), labels)
    assert calibration.slope > 0 and np.isfinite(calibration).all()
    assert 0 < best_threshold(calibration.probabilities(np.array(scores))) <= 0.5


def test_a_saved_filter_judges_as_before(filters):
    readings = [whole(row["text"]) for row in labelled(12, seed=1)]
    for trained in filters:
        restored = restore(*StoredFilter(trained, {"en"}).state()).filter
        before, after = ([judged.score for judged in one.judge(readings)] for one in (trained, restored))
        assert after == pytest.approx(before, abs=0.01)


@given(st.lists(st.text(min_size=1, max_size=30) | st.sampled_from(TEXTS), min_size=1, max_size=4).map(" ".join))
def test_any_text_gets_a_score_and_cues_within_it(filters, text):
    for trained in filters:
        (judged,) = trained.judge([whole(text)])
        assert 0 <= judged.score <= 1
        assert all(0 <= cue.start < cue.end <= len(text) and text[cue.start : cue.end].strip() for cue in judged.cues)


def test_scoring_sees_the_features_that_training_saw(filters):
    trained, readings = filters[1], list(map(whole, TEXTS[:10]))
    matrix = feature_matrix(trained.lexicon, trained.keys, readings)
    expected = sigmoid(matrix @ (trained.weights / emphasis(trained.keys)) + trained.bias)
    assert logit(np.array([one.score for one in trained.judge(readings)])) == pytest.approx(logit(expected), abs=1e-3)


def test_a_correction_leaves_unlike_text_alone_and_is_not_piled_up(filters):
    _, base, corrected = filters
    unlike = [whole("zebra quartz")]
    assert corrected.judge(unlike)[0].score == pytest.approx(base.judge(unlike)[0].score)
    assert CorrectedFilter.train(corrected, list(map(whole, TEXTS)), LABELS).base is base


def sample(count, seed, extra="", low=0.0):
    return Sample(
        [f"{row['text']} {extra}" for row in labelled(count, seed)], np.random.default_rng(seed).uniform(low, 1, count)
    )


@pytest.mark.parametrize("seed", range(5))
def test_samples_of_one_stream_show_no_drift(seed):
    drift = measure_drift(sample(50, seed), sample(200, seed + 10))
    assert not drift.vocabulary_drifted and not drift.scores_drifted


def test_new_words_and_new_scores_are_each_drift():
    words = measure_drift(sample(100, 0, "lockdown variant booster omicron curfew"), sample(200, 1))
    assert words.vocabulary_drifted and not words.scores_drifted and "omicron" in words.rising_words
    scores = measure_drift(sample(100, 0, low=0.5), sample(200, 1))
    assert scores.scores_drifted and not scores.vocabulary_drifted


@given(st.lists(st.integers(-(2**63), 2**63 - 1) | st.integers(-9, 9), unique=True, max_size=60), st.integers(0, 60))
def test_an_index_finds_its_numbers_and_no_others(numbers, held):
    found = Index(np.array(numbers[:held], np.int64)).find(np.array(numbers, np.int64))
    assert found.tolist() == [place if place < held else -1 for place in range(len(numbers))]


def test_tokens_are_words_and_signs_and_equal_ones_hash_alike():
    text = plain("Isn’t H5N1 in 'İzmir'?! 😷 h7n9_flu")
    starts, ends, hashes = find_tokens(text)
    tokens = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    assert tokens == ["isn't", "h0n0", "in", "izmir", "?", "!", "😷", "h0n0", "flu"]
    assert hashes[1] == hashes[7] and len(set(hashes)) == 8
