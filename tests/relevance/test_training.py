from importlib.util import find_spec

import numpy as np
import pytest

from tests.support.filters import labelled, pairs, reports
from tocsin.v1.common_pb2 import Example
from tocsin_common import embeddings
from tocsin_common.errors import InvalidArgument
from tocsin_relevance import examples
from tocsin_relevance.filters.words import WordFilter
from tocsin_relevance.reading import Reading
from tocsin_relevance.vectors import Space

ROWS, FRESH = labelled(45), labelled(15, seed=3)


def accuracy(client, model):
    results = client.classify([row["text"] for row in FRESH], model=model)
    return np.mean([result.relevant == row["relevant"] for result, row in zip(results, FRESH, strict=True)])


@pytest.fixture
def parser():
    if not find_spec("en_core_web_sm"):
        pytest.skip("spaCy's model is not installed")


def test_labels_may_be_typed_in_any_usual_way(client):
    spellings = {True: ["yes", "TRUE", 1, " Y "], False: ["No", "false", 0, "0.0"]}
    typed = [(row["text"], spellings[row["relevant"]][n % 4]) for n, row in enumerate(ROWS)]
    model = client.train_filter("typed", [*typed, ("no label", None)], embeddings=False)
    assert (model.kind, model.method, model.examples, model.active) == ("filter", "words", 45, True)
    assert model.scores["f1"] == accuracy(client, "typed") == 1


def test_embeddings_carry_over_to_unseen_words(client):
    if not embeddings.available():
        pytest.skip("embeddings are not installed")
    assert client.train_filter("meaning", pairs(ROWS)).parameters["embeddings"] == "true"
    ill, trade = client.classify(["Dozens sickened, several dead from epidemic", "Firm's revenue up"], model="meaning")
    assert ill.score > trade.score


def test_a_filter_reads_the_languages_that_it_was_trained_on(client):
    french = [f"Le ministère de la santé a confirmé {n} cas de choléra dans le nord du pays." for n in range(6)]
    other = [f"Le match de football est prévu pour les {n} équipes dans la soirée de samedi." for n in range(6)]
    client.train_filter("french", [(text, text in french) for text in french + other], embeddings=False)
    own, foreign = client.classify([french[0], FRESH[0]["text"]], model="french")
    assert own.relevant and foreign.reason == "unread_language"


def test_the_sentence_method_scores_each_sentence(client):
    client.train_filter("fast", pairs(ROWS), method="sentences")
    result = next(client.classify(f"{FRESH[1]['text']} {FRESH[0]['text']}", model="fast"))
    assert [score >= result.threshold for score in result.sentence_scores] == [False, True]


def test_tree_kernels_learn_from_labels(client, parser):
    client.train_filter("trees", pairs(ROWS), method="tree-kernel", features=["pos", "dep", "vec"])
    assert accuracy(client, "trees") == 1


def test_xlabel_learns_from_no_label_and_filters_out_the_past(client, parser):
    client.train_filter("weak", reports(40)[20:], method="xlabel-recall", reports=reports(20), rounds=1)
    unseen = ["Doctors in Mali confirmed 7 cases of rabies on Friday.", "Rabies is caused by a virus."]
    assert [result.relevant for result in client.classify(unseen, model="weak")] == [True, False]
    old = {"text": "An outbreak of cholera has killed 40 people in Peru in 1991.", "published": "2024-03-14"}
    assert next(client.classify(old, model="weak")).reason == "historical"


def test_one_class_is_refused_with_the_cure_and_saves_nothing(client):
    with pytest.raises(InvalidArgument, match=r"Every labelled example \(45\) is relevant.*at least 5 irrelevant"):
        client.train_filter("refused", [(row["text"], True) for row in ROWS])
    assert "refused" not in [model.name for model in client.models()]


def test_an_unknown_method_is_refused_at_once(client):
    with pytest.raises(InvalidArgument, match="method must be one of words"):
        client.train_filter("refused", pairs(ROWS), method="magic")


def test_a_bad_label_names_its_example():
    with pytest.raises(InvalidArgument, match=r"Example 1 \('x'\): The label 'maybe' is neither yes nor no"):
        examples.labelled([Example(document={"id": "x", "text": "a"}, labels=["maybe"])])


def test_a_filter_on_embeddings_of_one_layer_still_reads_those():
    if not embeddings.available():
        pytest.skip("embeddings are not installed")
    texts = ["Dozens sickened in an epidemic", "The firm's revenue is up"]
    space = Space.fit(texts, embeddings.embed(texts), landmarks=2)
    stored = WordFilter(space.terms, np.zeros(len(space.terms.idf)), 0, 0.5, space.landmarks, np.array([1.0, -1.0]))
    ill, trade = WordFilter.from_state(*stored.state()).judge(list(map(Reading, texts)))
    assert ill.score > 0.7 > 0.3 > trade.score
