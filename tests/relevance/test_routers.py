"""Routers, as plain values and through the service."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.naive_bayes import MultinomialNB

from tests.support.abstracts import abstracts, domain_examples
from tocsin.v1.routing_pb2 import RouterExample
from tocsin_common.errors import InvalidArgument, NotFound
from tocsin_relevance.measures import sigmoid
from tocsin_relevance.routing import bayes
from tocsin_relevance.routing.corpus import Abstract, Corpus
from tocsin_relevance.routing.router import Router
from tocsin_relevance.routing.settings import METHODS, Settings

EXAMPLES = domain_examples(8)


def corpus_of(examples, corpus=None):
    read = [Abstract(document["title"], document["text"]) for document, _ in examples]
    nothing = np.zeros((len(read), 0), np.float32)
    return (corpus or Corpus.empty(0)).plus(read, nothing, [[domain] for _, domain in examples])


def assigned(client, documents, model, **options):
    results = client.route(documents, model=model, **options)
    return [[label.label for label in result.labels if label.assigned] for result in results]


@given(st.permutations(EXAMPLES), st.integers(1, len(EXAMPLES) - 1))
def test_naive_bayes_updated_in_steps_equals_one_trained_at_once(examples, cut):
    mistaken = [(examples[-1][0], "a mistake")]
    stepwise = corpus_of(examples[cut:], corpus_of(examples[:cut] + mistaken))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bayes, "TOP_TERMS", 40)  # so that terms enter and leave the list
        one, other = (
            bayes.NaiveBayes.fit(*c.inputs[:2], c.truth, single=False) for c in (stepwise, corpus_of(EXAMPLES))
        )
    assert np.array_equal(one.terms, other.terms)
    assert np.array_equal(one.weights, other.weights)
    assert np.array_equal(one.priors, other.priors)


@pytest.mark.parametrize("single", [False, True])
def test_naive_bayes_agrees_with_scikit_learn(single):
    corpus = corpus_of(EXAMPLES[3:])
    counts, truth = corpus.inputs.counts, corpus.truth
    labels = truth[:, 1] if single else truth.argmax(axis=1)
    priors = np.bincount(labels) + 1
    expected = MultinomialNB(class_prior=priors / priors.sum()).fit(counts, labels).predict_proba(counts)[:, 1]
    found = sigmoid(bayes.NaiveBayes.fit(corpus.inputs.terms, counts, truth, single=single).log_odds(corpus.inputs))[
        :, 1
    ]
    assert found == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("method", METHODS)
def test_cross_validation_finds_nothing_in_random_labels(method):
    documents = abstracts("other", 200)
    labels = np.random.default_rng(0).choice(["a", "b"], 200).tolist()
    router = Router.train(Settings(method=method), corpus_of(list(zip(documents, labels, strict=True))))
    assert router.scores()["precision"] < 0.62


def test_a_higher_recall_is_reached_by_sending_documents_to_several_domains():
    examples = domain_examples(40)
    noisy = [(document, "toxicology" if n % 8 == 0 else domain) for n, (document, domain) in enumerate(examples)]
    router = Router.train(Settings(background="other"), corpus_of(noisy))
    (low, _), (high, figures) = router.confusion(0.5), router.confusion(0.97)
    assert figures[router.domains.index("toxicology")]["recall"] >= 0.97
    assert high.sum() > low.sum() == len(examples)


@pytest.mark.parametrize("method", METHODS)
def test_a_router_is_trained_described_and_used(client, method):
    model = client.train_router(method, domain_examples(), method=method, background="other", embeddings=False)
    assert (model.kind, model.parameters["background"]) == ("router", "other")
    assert model.scores["f1"] > 0.95
    new = [abstracts(subject, 1)[0] for subject in ("toxicology", "other")]
    assert assigned(client, new, method) == [["toxicology"], ["other"]]
    good, empty = client.route([new[0], {"id": "x"}], model=method, explain=True)
    assert good.labels[0].cues[0].text in new[0]["title"].lower()
    assert "neither title nor text" in empty.error.message
    domain = client.describe_router(method, terms=30).domains[-1]
    assert (domain.name, domain.routed_to["toxicology"]) == ("toxicology", 20)
    assert {"rats", "nitrogen"} <= {one.term for one in domain.common_terms}
    assert {"rats", "nitrogen"} & {one.term for one in domain.distinctive_terms} == {"rats"}


@pytest.mark.parametrize("method", ["linear", "naive-bayes"])
def test_a_new_domain_starts_from_three_documents_and_no_lesson_is_lost(client, method):
    name = f"taught-{method}"
    client.train_router(name, domain_examples(), method=method, background="other", embeddings=False)
    soil = [(document, "soil") for document in abstracts("soil", 4, seed=1)[1:]]
    with pytest.raises(InvalidArgument, match="at least 3 different examples, and 'soil' would have 2"):
        client.teach_router(name, soil[:2])
    with ThreadPoolExecutor() as threads:
        list(threads.map(client.teach_router, [name] * 2, [soil, [(abstracts("toxicology", 1)[0], "TOXICOLOGY ")]]))
    assert client.model(name).examples == 84
    assert all("soil" in domains for domains in assigned(client, abstracts("soil", 5), name))
    assert assigned(client, abstracts("atmosphere", 5), name) == [["atmosphere"]] * 5


def test_the_background_is_built_from_exclusion_terms_and_journals(client):
    unlabelled = [RouterExample(document={"title": f"Diesel-engine wear, part {word}"}) for word in ("one", "two")]
    unlabelled += [RouterExample(document={"title": "Zeolites"}, journal="APPLIED CATALYSIS.")]
    unlabelled += [RouterExample(document={"title": "Diesel fumes and engine drivers' health"}, journal="Thorax")]
    examples = [*domain_examples(5, ["toxicology", "atmosphere"]), *unlabelled]
    lists = {"exclusion_terms": ["diesel engine"], "exclusion_journals": ["Applied Catalysis"]}
    client.train_router("excluding", examples, method="naive-bayes", **lists)
    counts = {domain.name: domain.examples for domain in client.describe_router("excluding").domains}
    assert counts == {"atmosphere": 5, "background": 3, "toxicology": 5}


def test_bad_requests_name_their_cause(client):
    with pytest.raises(InvalidArgument, match="No example has the background's label 'rest'"):
        client.train_router("bad", EXAMPLES, background="rest", embeddings=False)
    with pytest.raises(InvalidArgument, match="recall must be"):
        client.train_router("bad", EXAMPLES, recall=95)
    with pytest.raises(NotFound, match="no router 'bad'"):
        list(client.route("A text", model="bad"))
