import numpy as np
import pytest
from sklearn.svm import LinearSVC

from tests.support.topics import tagged_pages
from tocsin_common.errors import InvalidArgument
from tocsin_common.text import content_words
from tocsin_common.tfidf import Vocabulary, inverse_frequencies, weigh
from tocsin_topics.saving import from_data, to_data
from tocsin_topics.tagging import tagger
from tocsin_topics.tagging.linear import fit_linear
from tocsin_topics.tagging.pages import Page
from tocsin_topics.tagging.terms import Terms, Tokens
from tocsin_topics.tagging.vectors import TagVectors


def split(rows):
    return [Page(row["title"], row["text"]) for row in rows], [row["tags"] for row in rows]


TRAINING, TEST = split(tagged_pages(120)), split(tagged_pages(40, seed=1))


@pytest.fixture(scope="module")
def stacked():
    return tagger.train(*TRAINING).tagger


def test_the_default_tags_new_pages_and_survives_saving(stacked):
    assert stacked.measure(*TEST)["f1"] > 0.95
    assert list(from_data(to_data(stacked), tagger.SAVED_CLASSES).tag(TEST[0])) == list(stacked.tag(TEST[0]))


@pytest.mark.parametrize("method", ["vectors-constant", "vectors-per-tag"])
def test_the_papers_methods_take_the_best_threshold_of_their_scan(method):
    trained = tagger.train(*TRAINING, method=method)
    assert trained.measures["f1"] == max(step["f1"] for step in trained.scan.values())
    recalls = [step["recall"] for step in trained.scan.values()]
    assert recalls == sorted(recalls, reverse=True)
    assert trained.tagger.measure(*TEST)["f1"] > 0.85
    assert (len(set(trained.tagger.scorer.thresholds)) == 1) == (method == "vectors-constant")


def test_a_tag_vector_sums_term_frequencies_over_length_and_document_frequency():
    pages = [Page("", "aa aa bb"), Page("", "aa cc"), Page("", "aa bb cc cc")]
    _, tagged = Vocabulary.fit([["x"], ["x"], ["y"]])
    expected = np.array([(2 / 3 + 1 / 2) / 3, 1 / 3 / 2, 1 / 2 / 2])
    found = TagVectors._fit(pages, tagged, per_tag=False, multiple=1).tags.toarray()[:, 0]
    assert found == pytest.approx(expected / np.linalg.norm(expected))


def test_the_linear_models_agree_with_liblinear():
    _, counts = Vocabulary.fit(content_words(page.text) for page in TRAINING[0])
    vectors = weigh(counts, inverse_frequencies(counts))
    _, tagged = Vocabulary.fit(TRAINING[1])
    weights, biases = fit_linear(vectors, tagged)
    peer = LinearSVC(C=0.5, intercept_scaling=0.5).fit(vectors, tagged.toarray()[:, 0])
    assert np.abs((vectors @ weights).toarray()[:, 0] + biases[0] - peer.decision_function(vectors)).max() < 0.1


def test_terms_are_words_beginnings_and_pairs_within_one_text():
    every = Terms.of(Tokens.read(["rare bird of prey", "flu"]))
    terms, _ = every.take(np.array([form == "flu" for form in every.forms.terms] + [True, False]))
    assert terms.forms.terms == ["bird", "flu", "prey"]
    counts = terms.count(Tokens.read(["Birds and prey, odd bird", "prey flu", ""]))
    assert counts.toarray().tolist() == [[2, 0, 1, 1], [0, 1, 1, 0], [0, 0, 0, 0]]


def test_tags_can_be_blocked_in_training_and_in_use(stacked):
    assert "baking" not in tagger.train(*TRAINING, method="vectors-constant", blocked=["Baking"]).tagger.tags
    assert "baking" not in {
        found.tag for found in next(stacked.tag([Page("", "flour oven dough")], blocked=["BAKING"]))
    }


def test_cues_are_the_words_of_the_page_and_unknown_words_get_no_tag(stacked):
    known, unknown = stacked.tag([Page("Comets", "My telescope"), Page("", "zzz qqq")], explain=True)
    assert (known[0].tag, known[0].assigned) == ("astronomy", True)
    assert {"comets", "telescope"} <= {word for word, _ in known[0].cues}
    assert unknown == []


def test_tags_that_only_one_page_has_do_not_flatter_the_estimate():
    pages, tags = TRAINING
    trained = tagger.train(pages[:60], [[*own, f"only{row}"] for row, own in enumerate(tags[:60])])
    assert trained.measures["recall"] < 0.67


@pytest.mark.parametrize(
    ("pages", "tags", "message"),
    [
        (TRAINING[0][:5], TRAINING[1][:5], "at least 10"),
        (TRAINING[0][:20], [["a", "A "]] * 20, "1 tags"),
        (TRAINING[0][:20], [[str(row)] for row in range(20)], "nothing to learn"),
        ([Page("", "1" * n) for n in range(1, 21)], TRAINING[1][:20], "share no words"),
    ],
)
def test_too_little_to_learn_from_is_refused(pages, tags, message):
    with pytest.raises(InvalidArgument, match=message):
        tagger.train(pages, tags)
