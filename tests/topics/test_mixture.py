"""Clustering, on surrogates that are made by hand."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tocsin_topics.clustering import fitting, measures
from tocsin_topics.clustering.features import FIELDS, Space
from tocsin_topics.clustering.fitting import Options
from tocsin_topics.clustering.mixture import NONE, Prior, run_em, start_from
from tocsin_topics.clustering.surrogates import Surrogate
from tocsin_topics.saving import from_data, to_data

DAY = 738_000


def report(condition, country, words="", day=DAY):
    mentions = {"condition": {condition: 1} if condition else {}, "location": {country: 1} if country else {}}
    return Surrogate(
        condition=condition, country=country, day=day, mentions=mentions | {"word": dict.fromkeys(words.split(), 1)}
    )


def counts(terms):
    return st.dictionaries(st.sampled_from(terms), st.integers(1, 9), max_size=4)


surrogates = st.builds(
    Surrogate,
    day=st.sampled_from([0, DAY, DAY + 1, DAY + 9, DAY + 400]),
    condition=st.sampled_from(["", "a", "b"]),
    country=st.sampled_from(["", "x", "y"]),
    mentions=st.fixed_dictionaries({"condition": counts("abc"), "location": counts("xyz"), "word": counts("klmnopqr")}),
)


@given(st.lists(surrogates, min_size=1, max_size=25), st.booleans(), st.integers(0, 6), st.integers(0, 99))
def test_the_likelihood_never_falls(documents, thesis, clusters, seed):
    fit = fitting.fit(documents, Options(thesis, clusters, restarts=1, seed=seed))
    assert np.all(np.diff(fit.log_likelihoods) > -1e-6)
    assert np.isfinite([*fit.log_likelihoods, *fit.cosines, *fit.silhouettes, *fit.probabilities]).all()
    assert all(len(rows) for rows in fit.members())
    assert len(fit.members()) <= (clusters or len(documents))


@given(
    st.lists(surrogates, min_size=4, max_size=25),
    st.sampled_from([0, 0.5]),
    st.sampled_from([0, 0.1]),
    st.integers(2, 4),
)
def test_the_likelihood_never_falls_from_any_start(documents, untimely, unclustered, candidates):
    space, features = Space.fit([*documents, report("a", "x")], raw=True)
    prior = Prior.of(features, space.fields(), np.ones(len(FIELDS)), np.full(len(FIELDS), 0.3), untimely, unclustered)
    start = start_from(features, prior, np.arange(len(features.days)) % 4)
    assert np.all(np.diff(run_em(features, prior, start, candidates).log_likelihoods) > -1e-6)


def test_the_likelihood_is_that_of_the_model_written_out():
    documents = [report("a", "x", "k l", DAY), report("a", "y", "k", DAY + 50), report("b", "y", "m", DAY + 60)]
    space, features = Space.fit(documents, raw=True)
    fields, counted = space.fields(), features.counts.toarray()
    prior = Prior.of(features, fields, np.full(len(FIELDS), 2.0), np.ones(len(FIELDS)), 0, 0)
    likelihoods = np.zeros(3)
    for rows in ([0, 1], [2]):
        terms = (counted[rows].sum(axis=0) + 2 * prior.frequencies) / (features.totals[rows].sum(axis=0)[fields] + 2)
        days = features.days[rows]
        variance = (days.var() * len(rows) + prior.variance) / (len(rows) + 1)
        density = np.exp(-((features.days - days.mean()) ** 2) / variance / 2) / np.sqrt(2 * np.pi * variance)
        likelihoods += len(rows) / 3 * ((terms / prior.frequencies) ** counted).prod(axis=1) * density * prior.span
    mixture = start_from(features, prior, np.array([0, 0, 1]))
    assert mixture.expect(features, mixture.shortlist(features, 2))[2] == pytest.approx(np.log(likelihoods).sum())


@pytest.mark.parametrize("events", [1, 3, 40])
def test_it_finds_the_number_of_events(events):
    truth = [event for event in range(events) for _ in range(60 if event == 0 else 3)]
    documents = [
        report(f"d{event % 7}", f"c{event // 7}", f"w{row} w{row % 5}", DAY + row % 30)
        for row, event in enumerate(truth)
    ]
    assert measures.b_cubed(truth, fitting.fit(documents, Options()).clusters.tolist()).f1 == 1


def test_the_method_of_the_thesis_separates_plain_events():
    documents = [report(*event, day=DAY + day) for event in ("ax", "by", "cz") for day in range(6)]
    fit = fitting.fit(documents, Options(thesis=True, clusters=3, restarts=20))
    assert measures.b_cubed([document.condition for document in documents], fit.clusters.tolist()).f1 == 1


def test_documents_with_no_entity_cluster_by_their_words_and_a_stray_fits_none():
    texts = [
        "bank rates rise again",
        "bank rates rise sharply",
        "cup final goal scored",
        "cup final goal denied",
        "opera opens",
    ]
    one, two, three, four, stray, empty = fitting.fit(
        [report("", "", text) for text in (*texts, "")], Options()
    ).clusters
    assert one == two != three == four
    assert stray == empty == NONE != one


def test_a_saved_model_places_new_documents_and_refuses_strangers():
    fit = fitting.fit([report("a", "x")] * 4 + [report("b", "y")] * 3, Options())
    model = from_data(to_data(fit), fitting.SAVED_CLASSES).model
    new = [
        report("b", "y", "unheard", DAY + 900),
        report("a", "x"),
        report("new", "x"),
        report("a", "new"),
        report("", ""),
    ]
    assert model.assign(new)[0].tolist() == [1, 0, NONE, NONE, NONE]
    assert model.assign([])[0].size == 0


@pytest.mark.parametrize("documents", [[], [Surrogate()], [report("", "", "alone")]])
def test_with_nothing_to_group_there_are_no_clusters(documents):
    fit = fitting.fit(documents, Options())
    assert fit.members() == []
    assert fit.model.assign([report("a", "x", "alone")])[0].tolist() == [NONE]
