"""The ranking, the stopping rule and the finding of duplicates, as plain values."""

import numpy as np
import pytest
from scipy.stats import hypergeom

from tests.support.abstracts import abstracts
from tocsin_relevance.reading import Reading
from tocsin_relevance.screening import features, stopping
from tocsin_relevance.screening.duplicates import Groups, Identity
from tocsin_relevance.screening.features import Features, cues
from tocsin_relevance.screening.options import Options
from tocsin_relevance.screening.review import Decision, Review
from tocsin_relevance.screening.simulation import simulate

DOCUMENTS = abstracts("other", 120) + abstracts("atmosphere", 60) + abstracts("toxicology", 20)
TEXTS = [(document["title"], document["text"]) for document in DOCUMENTS]
INCLUDED = np.arange(200) >= 180
TITLE = "Nitrogen dioxide and asthma in children: a cohort study"
ABSTRACT = "We followed many children for ten years, and measured the air in their homes and schools. " * 2


def review_of(criteria=""):
    return Review(np.ones(200, bool), lambda: Features.load(Features.of(TEXTS, criteria).dump()), Options())


@pytest.mark.parametrize(("known", "criteria"), [([0, 181], ""), ([181], ""), ([], "Toxicity in the lungs of rats")])
def test_the_relevant_come_first_even_with_no_abstract(known, criteria):
    outcome = simulate(lambda: Features.of(TEXTS, criteria), INCLUDED, known, Options())
    assert len(outcome.order) <= 22
    assert (outcome.recall_at_stop, outcome.stop_after < 200 - len(known)) == (1, True)


def test_records_on_one_subject_are_alike_though_they_share_no_word():
    titles = ["Gastric ulcers", "Stomach bleeding", "Software testing", "Computer programs", "Zzyzx qqq"]
    vectors = Features.of([(title, "") for title in titles]).vectors
    alike = (vectors @ vectors.T).toarray() - np.eye(len(titles) + 1)
    assert alike[:4].argmax(axis=1).tolist() == [1, 0, 3, 2]
    assert not vectors[4:].nnz, "unknown words, and criteria that are not given, resemble nothing"


def test_the_vectors_do_not_depend_on_the_size_of_a_chunk(monkeypatch):
    whole = Features.of(TEXTS).vectors
    monkeypatch.setattr(features, "_CHUNK", 67)
    assert abs(Features.of(TEXTS).vectors - whole).max() < 1e-4


def test_a_simulation_sees_no_label_early_and_repeats_itself():
    labels = np.random.default_rng(1).random(200) < 0.3
    first, second = (simulate(lambda: Features.of(TEXTS), labels, [], Options()) for _ in range(2))
    assert first == second
    assert 0.35 < first.loss < 0.65


def test_a_corrected_decision_is_unlearnt():
    corrected, clean = review_of(), review_of()
    corrected.add(Decision(130, True, "ann"))
    assert 120 <= corrected.next_records("ann")[0] < 180
    for review in (corrected, clean):
        review.add(Decision(130, False, "ann"))
        review.add(Decision(181, True, "ann"))
    scores = [review.ranker.scores(review.lessons(), np.arange(200)) for review in (corrected, clean)]
    assert scores[0] == pytest.approx(scores[1], abs=0.03)


def test_cues_point_at_the_words_that_drive_the_rank():
    review = review_of("rats")
    review.next_records("ann")
    place = next(place for place, (title, _) in enumerate(TEXTS) if "rats" in title)
    reading = Reading(f"İ’ 😀 {TEXTS[place][0].upper()}")
    best = cues(reading, review.ranker.contributions(place))[0]
    assert (reading.text[best.start : best.end], best.weight > 0) == ("RATS", True)


def test_records_without_any_word_are_still_served():
    review = Review(np.ones(3, bool), lambda: Features.of([("?", ""), ("…", ""), ("", "—")], "rats"), Options())
    review.add(Decision(0, True, "ann"))
    assert sorted(review.next_records("ann", 5)) == [1, 2]


@pytest.mark.parametrize("arguments", [(0, 50, 3, 400), (8, 300, 12, 310), (32, 900, 45, 80_000)])
def test_the_distribution_is_hypergeometric(arguments):
    few, drawn, relevant, population = arguments
    assert stopping._at_most(*arguments) == pytest.approx(hypergeom.cdf(few, population, relevant, drawn))


@pytest.mark.parametrize("advantage", [0, 1.5])
def test_the_rule_reaches_its_target_as_often_as_it_claims_even_in_random_order(advantage):
    draw, relevant, reached = np.random.default_rng(0), np.arange(600) < 41, []
    for _ in range(200):
        draws = relevant[np.argsort(-(draw.normal(size=600) + advantage * relevant))]
        stop = stopping.first_stop(draws, known=0, recall=0.9, confidence=0.9)
        reached.append(draws[:stop].sum() >= 0.9 * 41)
    assert np.mean(reached) >= 0.9


def test_only_records_off_the_queue_are_evidence_for_stopping():
    confidences = []
    for drawn in (True, False):
        review = review_of()
        for place in [*range(180, 200), *range(170)]:
            review.add(Decision(place, bool(INCLUDED[place]), "ann", drawn=drawn))
        confidences.append(review.confidence())
    assert confidences[0] > 0.95
    assert confidences[1] == 0


@pytest.mark.parametrize(
    ("same", "one", "other"),
    [
        (True, {"title": TITLE}, {"title": f"[{TITLE.upper()}]."}),
        (
            True,
            {"title": "NO<sub>2</sub> in Malmö", "doi": "10.1234/AB"},
            {"title": "NO2 in Malmo", "doi": "https://doi.org/10.1234/ab"},
        ),
        (
            True,
            {"title": TITLE, "author": "Müller", "year": "2010"},
            {"title": TITLE, "author": "Muller JK", "year": "2011"},
        ),
        (
            True,
            {"title": TITLE, "abstract": ABSTRACT},
            {"title": f"{TITLE} [French]", "abstract": ABSTRACT + "(c) Publisher"},
        ),
        (False, {"title": "Editorial"}, {"title": "Editorial"}),
        (False, {"title": TITLE, "doi": "10.1234/a"}, {"title": TITLE, "doi": "10.1234/b"}),
        (False, {"title": TITLE, "pmid": "101"}, {"title": TITLE, "pmid": "102"}),
        (False, {"title": TITLE, "year": "2004"}, {"title": TITLE, "year": "2012"}),
        (False, {"title": TITLE, "author": "Smith J"}, {"title": TITLE, "author": "Jones J"}),
        (False, {"title": TITLE, "doi": "10.1234/meeting"}, {"title": "Ozone over Peru", "doi": "10.1234/meeting"}),
        (False, {"title": f"{TITLE} I", "abstract": ABSTRACT}, {"title": f"{TITLE} II", "abstract": ABSTRACT}),
    ],
)
def test_duplicates(same, one, other):
    groups = Groups()
    assert (groups.place(Identity.of(**one)) == groups.place(Identity.of(**other))) == same


def test_a_record_that_one_expert_excludes_still_reaches_the_other():
    review = Review(np.ones(200, bool), lambda: Features.of(TEXTS), Options(), {"air": [1, 2], "lungs": [1, 2]})
    review.add(Decision(1, False, "ann", queue="air"))
    review.add(Decision(2, True, "ann", queue="air"))
    assert review.next_records("ben", 5, queue="lungs") == [1]
    review.add(Decision(1, True, "ben", queue="lungs"))
    assert review.stages[0].conflict[1]
