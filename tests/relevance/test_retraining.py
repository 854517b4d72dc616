"""Learning from triage, through real services on one folder. Each test builds on the last."""

from datetime import date, timedelta

import pytest

from tocsin import Client
from tocsin_common.errors import FailedPrecondition
from tocsin_relevance.retraining import is_set_aside

PLACES = ("Kenya", "Peru", "Nepal", "Ghana", "Fiji", "Chad", "Laos", "Mali")
MISSED = [f"Lab bulletin {n}: vaccine study desk lists typhoid slips for {PLACES[n % 8]}" for n in range(40)]
ADVICE = [f"Travellers to {PLACES[n % 8]} should get the typhoid vaccine {n} days ahead" for n in range(40)]


@pytest.fixture(scope="module")
def analyst(tmp_path_factory):
    with Client(data=tmp_path_factory.mktemp("triage"), user="analyst") as client:
        report = {"id": "report", "text": "Cholera has killed 12 people in Chad.", "published": "2024-03-01"}
        client.ingest([report, *({"text": text, "published": "2024-03-01"} for text in MISSED + ADVICE)])
        yield client


def review(client, name, label):
    client.review_dropped(name, 500)
    return client.answer_items(name, {item.number: label(item.document.text) for item in client.next_items(name, 100)})


def test_verdicts_are_counted_and_too_few_are_refused_with_the_cure(analyst):
    (explanation,) = analyst.why("report")
    analyst.correct_story(explanation.signals[0].signal_id, explanation.key, irrelevant=True)
    with pytest.raises(FailedPrecondition, match=r"0 relevant and 1 irrelevant documents, too few.*review-dropped"):
        analyst.retrain_filter()


def test_a_sample_of_dropped_documents_estimates_the_misses(analyst):
    task = analyst.review_dropped("sample", 30)
    assert (task.dropped_documents, task.progress.items) == (80, 30)
    items = analyst.next_items("sample", 30)
    missed = analyst.answer_items("sample", {item.number: item.document.text in MISSED for item in items}).missed
    assert missed.low < 40 < missed.high and missed.low < missed.documents < missed.high
    analyst.delete_labelling_task("sample")


def test_a_retrained_filter_is_activated_only_if_it_is_no_worse(analyst):
    review(analyst, "true", lambda text: text in MISSED)
    better = analyst.retrain_filter()
    assert better.activated and better.f1 > 0.8 and better.model.parameters["base"] == "news@0"
    assert [result.relevant for result in analyst.classify([MISSED[0], ADVICE[0]])] == [True, False]
    analyst.delete_labelling_task("true")

    review(analyst, "spoilt", lambda text: (text in MISSED) == is_set_aside(text))
    worse = analyst.retrain_filter()
    assert not worse.activated and worse.f1 < worse.previous_f1
    assert analyst.model("news").version == better.model.version


def test_a_change_of_vocabulary_is_reported_as_drift(analyst):
    assert analyst.drift() == []
    day = (date(2024, 3, 1) + timedelta(10)).isoformat()
    analyst.ingest(
        {"text": f"Lockdown {n} eases as omicron covid booster queues shrink", "published": day} for n in range(60)
    )
    (drift,) = analyst.drift()
    assert drift.name == "news" and drift.vocabulary_shift > 0.5 and "tocsin retrain" in drift.warning
