"""Invented sentences for each kind of mistake that extractors and filters make."""

import re
from collections import defaultdict
from datetime import date
from functools import cache
from pathlib import Path

import pytest

import tocsin_relevance
from tocsin.v1.common_pb2 import Document
from tocsin_common.models.files import unpack
from tocsin_ner.annotator import Annotator
from tocsin_ner.messages import to_message
from tocsin_relevance.filters.stored import restore
from tocsin_relevance.messages import to_reading


def sentences(path):
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            text, answers = line.split(" | ")
            yield kind, text, dict(pair.split("=") for pair in answers.split())


KINDS = defaultdict(list)
for kind, text, answers in sentences(Path(__file__).with_name("sentences.txt")):
    KINDS[kind].append((text, answers))


@cache
def news_filter():
    folder = Path(tocsin_relevance.__file__).with_name("shipped") / "news"
    data = unpack(lambda name: (folder / name).read_bytes(), "news")
    return restore(data.values, data.arrays).filter


def stated(event, field):
    return str(getattr(event, field)) if event.HasField(field) else ""


def mistakes(text, answers):
    """What was found, for each answer that it differs from."""
    published = date.fromisoformat(answers.get("published", "2024-03-14"))
    annotation = to_message(Annotator.load().annotate(text, published=published))
    annotation.published = published.isoformat()
    (judgement,) = news_filter().judge([to_reading(Document(text=text), annotation)])
    affirmed = [one for one in annotation.events if one.assertion == "affirmed"]
    event = annotation.events[0] if annotation.events else annotation.events.add()
    found = {
        "countries": ",".join(sorted({location.country for location in annotation.locations})),
        "dates": ",".join(sorted({day for time in annotation.times for day in (time.value, time.end_value) if day})),
        "event_country": event.country,
        "assertion": event.assertion,
        "cases": stated(event, "cases"),
        "deaths": stated(event, "deaths"),
        "reported": ",".join(
            sorted(f"{one.country}:{stated(one, 'cases')}:{stated(one, 'deaths')}" for one in affirmed)
        ),
        "relevant": str(judgement.score >= news_filter().threshold).lower(),
    }
    wrong = {name: value for name, value in found.items() if answers.get(name, value) != value}
    if not re.search(answers.get("condition", ""), event.condition, re.IGNORECASE):
        wrong["condition"] = event.condition
    return wrong


@pytest.mark.parametrize("kind", KINDS)
def test_a_whole_kind_of_mistake_is_avoided(kind):
    unforeseen = [
        (text, name, found)
        for text, answers in KINDS[kind]
        for name, found in mistakes(text, answers).items()
        if name not in answers.get("missed", "").split(",")
    ]
    assert unforeseen == []
