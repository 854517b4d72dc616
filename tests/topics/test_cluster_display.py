"""Measures, pruning, clouds, edits and growth."""

import numpy as np
import pytest
from scipy.sparse import random as random_sparse
from sklearn.metrics import silhouette_samples

from tocsin_common.errors import InvalidArgument
from tocsin_topics.clustering import display, measures
from tocsin_topics.clustering.growth import growth_of
from tocsin_topics.clustering.surrogates import Edits, Surrogate


def test_links_and_b_cubed_give_the_figures_of_bagga_and_baldwin():
    truth, response = "111112233333", "aaaaabbbbbbb"
    assert measures.links(truth, response) == pytest.approx((0.9, 1))
    assert measures.b_cubed(truth, response) == pytest.approx((16 / 21, 1))
    assert measures.links(response, truth) == pytest.approx((1, 0.9))


def test_silhouettes_equal_those_of_scikit_learn():
    vectors = measures.vectors_of(random_sparse(40, 12, 0.6, format="csr", random_state=1))
    clusters = np.array([0] + [1, 2, 3] * 13)
    cosines, silhouettes = measures.closeness(vectors, clusters)
    assert silhouettes == pytest.approx(silhouette_samples(vectors, clusters, metric="cosine"), abs=1e-5)
    assert cosines[0] == pytest.approx(1)


def test_samples_pass_over_copies():
    documents = [Surrogate(headline=headline) for headline in "aabcbdefg"]
    assert display.samples(range(9), documents) == [0, 2, 3, 5, 6]


def test_a_quartile_is_never_empty_unless_there_is_nothing():
    assert display.quartile(range(9), "high") == range(3)
    assert display.quartile(range(9), "low") == range(6, 9)
    assert display.quartile([7], "low") == [7]
    assert display.quartile([], "low") == []


def test_clouds_follow_edits_in_any_case():
    document = Surrogate(
        mentions={"location": {"Congo": 2, "Zaire": 1}, "word": {"said": 9, "wells": 1}}, entity_words={"congo": 2}
    )
    terms, entities = display.clouds([document] * 2, Edits(["SAID"], {"zaire": "Congo"}))
    assert entities == [("Congo", "location", 6)]
    assert terms == [("Congo", "location", 4), ("wells", "word", 2)]


def test_merges_chain_but_may_not_circle():
    assert Edits(["c"], {"a": "B", "b": "c"}).rename("A") == ""
    assert Edits([], {"a": "B", "b": "c"}).rename("A") == "c"
    with pytest.raises(InvalidArgument, match="itself"):
        Edits([], {"a": "b", "b": "A"})


def test_representative_sentences_are_the_first_four_with_a_term():
    document = Surrogate(sentences=["Fluent speech.", *(f"Flu, day {day}." for day in range(6))])
    assert display.representative(document, [display.Term("flu", "word", 1)]) == document.sentences[1:5]


def test_a_cluster_is_named_by_its_disease_or_symptoms_or_words():
    clusters = [
        [Surrogate(condition="Cholera", country="Haiti")],
        [Surrogate(country="Peru", mentions={"symptom": {"Rash": 1, "Fever": 1}})],
        [Surrogate(mentions={"word": {"strike": 1}})],
    ]
    assert display.names(clusters) == ["Cholera in Haiti", "Rash, fever in Peru", "Strike"]


def on_days(name, days):
    return [Surrogate(day=day, mentions={"word": {f"{name}{row}": 1}}) for row, day in enumerate(days)]


def test_a_cluster_grows_only_against_the_others_and_copies_count_once():
    steady, fresh, copies = on_days("s", range(1, 36)), on_days("f", [30, 33, 34, 35]), on_days("c", [35]) * 9
    found = growth_of([steady, fresh, copies], steady + fresh + copies, range(1, 36), 7)
    assert [growth.emerging for growth in found] == [False, True, False]
    new_feed = on_days("n", [34, 35] * 200)
    assert not growth_of([fresh], steady + fresh + new_feed, range(1, 36), 7)[0].growing
