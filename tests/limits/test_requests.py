"""A request past a limit is refused quickly by the real services, with a message that names the limit."""

from functools import cache

import pytest
from google.longrunning.operations_proto_pb2 import Operation

from tests.support.capped import MB, bomb, words
from tests.support.parsing import skip_without_parser
from tocsin import Client, TocsinError
from tocsin_common.rpc.contract import methods

DOCUMENT = {"text": "Cholera in Zambia", "published": "2024-03-04"}


def ingest(**fields):
    return {"documents": [DOCUMENT | fields]}


def activities(**options):
    return {"options": options}


def place_named(name):
    return {"terms": [{"name": name, "place": {"country": "KE"}}]}


def search(**fields):
    return {"filter": fields}


# A case's name is its method, then what is too large. Its request is built only when it runs.
REQUESTS = {
    "IngestDocuments message": (lambda: ingest(text="a" * 64 * MB), str(64 * MB)),
    "IngestDocuments batch": (lambda: {"documents": [{}] * 10_001}, "10,000"),
    "Annotate text": (lambda: ingest(text="a" * 2_000_001), "2,000,000"),
    "Annotate id": (lambda: ingest(id="a" * 513), "512"),
    "Annotate url": (lambda: ingest(url="a" * 8193), "8,192"),
    "Annotate date": (lambda: ingest(published="2024-03-04T10:00:00." + "0" * 513), "512"),
    "Annotate country": (lambda: ingest(source={"country": "a" * 513}), "512"),
    "ReadFile unzipped": (lambda: {"name": "a.json", "content": bomb(b'[{"text": "', 2000)}, "64 MB"),
    "ReadFile bad rows": (lambda: {"name": "a.jsonl", "content": bomb(b"", 2000, b"a\n")}, "10,000 rows"),
    "ReadFile values": (lambda: {"name": "a.json", "content": b'{"x": [' + b"[]," * 20 * MB}, "4,000,000"),
    "CreateSavedSearch filter": (lambda: {"search": {"name": "a", **search(query="a" * 50_000)}}, "50,000 bytes"),
    "ResolveNames length": (lambda: {"phrases": ["a" * 2001]}, "2,000 characters"),
    "AddTerms words": (lambda: {"terms": [{"name": " ".join(words(21)), "condition": {}}]}, "20 words"),
    "AddTerms place words": (lambda: place_named(" ".join(words(13))), "12 words"),
    "AddTerms place name": (lambda: place_named("a" * 201), "200 characters"),
    "Parse sentence": (lambda: {"texts": ["and " * 1001], "one_sentence": True}, "may have 1,000"),
    "AcquireActivities title": (lambda: activities(occupations=[{"name": "a", "titles": ["a" * 101]}]), "100 char"),
    "AcquireActivities limit": (lambda: activities(occupations=[{"name": "nurse"}], limit=10_001), "10,000"),
    "AcquireActivities activity": (lambda: activities(occupations=[{"name": "nurse"}], activity="a" * 201), "200"),
    "TriageSignal reason": (lambda: {"id": "a", "note": "a", "reason": "a" * 501}, "is 500"),
    "Detect cycle": (lambda: {"detector": "rki", "series": [{"counts": [0], "frequency": 367}]}, "366"),
    "Detect count": (lambda: {"detector": "rki", "series": [{"counts": [10**12 + 1], "frequency": 7}]}, "1e+12"),
    "TrainFilter rounds": (lambda: {"name": "a", "options": {"rounds": 21}}, "to 20"),
    "CreateLabellingTask votes": (lambda: {"task": {"name": "a", "options": {"votes": 10}}}, "to 9"),
    "ListScreeningRecords query": (lambda: {"project": "a", "query": "a" * 1001}, "1,000"),
    "ClusterSearch restarts": (lambda: {"settings": {"restarts": 101}}, "100"),
    "ClusterSearch term": (lambda: {"settings": {"removed_terms": ["a" * 201]}}, "200"),
    "FindSimilarDocuments limit": (lambda: {"limit": 101}, "100"),
    "BuildCorpus patterns": (lambda: {"name": "a", "plan": {"feed_patterns": words(21)}}, "20 patterns"),
    "BuildCorpus all tags": (lambda: {"name": "a", "plan": {"max_tags": 20_001}}, "20,000"),
    "SuggestCodes answer": (lambda: {"top": 1000, "documents": [DOCUMENT] * 21}, "20,000"),
    "TrainCoder sweeps": (lambda: {"options": {"name": "a", "method": "hslda", "sweeps": 100_001}}, "100,000"),
    "TrainCoder chains": (lambda: {"options": {"name": "a", "method": "hslda", "chains": 33}}, "32"),
    "TraceCoderRoc thresholds": (lambda: {"thresholds": [0] * 101}, "100"),
    "GetCodeTopics words": (lambda: {"words": 101}, "100"),
    "ImportSources file": (lambda: {"opml": b" " * (8 * MB + 1)}, "8 MB"),
    "CreateSource interval": (lambda: {"source": {"url": "https://a.test", "interval_seconds": 59}}, "60 seconds"),
    "CreateSource week": (lambda: {"source": {"url": "https://a.test", "interval_seconds": 604_801}}, "7 days"),
    "CreateKey name": (lambda: {"key": {"name": "a" * 101}}, "1 to 100"),
    "ResolveNames phrases": (lambda: {"phrases": words(1001)}, "1,000"),
    "Parse texts": (lambda: {"texts": ["a" * 500_001]}, "500,000"),
    "AddTerms name": (lambda: {"terms": [{"name": "a" * 201, "condition": {}}]}, "200 characters"),
    "AddTerms synonyms": (lambda: {"terms": [{"name": "abc", "synonyms": words(201), "condition": {}}]}, "is 200"),
    "AcquireActivities occupations": (
        lambda: {"options": {"occupations": [{"name": w} for w in words(201)]}},
        "is 200",
    ),
    "AcquireActivities titles": (lambda: {"options": {"occupations": [{"name": "a", "titles": words(51)}]}}, "is 50"),
    "SearchSignals query": (lambda: search(query="a" * 2001), "2,000"),
    "SearchSignals terms": (lambda: search(query=" ".join(words(65))), "is 64"),
    "SearchSignals names": (lambda: search(conditions=words(101)), "100 names"),
    "SearchDocuments values": (lambda: search(selections=[{"facet": "source", "values": words(1001)}]), "1,000"),
    "TriageSignal note": (lambda: {"id": "a", "note": "a" * 10_001}, "10,000"),
    "UpdateAlertPolicy names": (lambda: {"policy": {"muted_conditions": {"names": words(1001)}}}, "1,000"),
    "Backtest outbreaks": (lambda: {"outbreaks": [{}] * 10_001}, "10,000"),
    "GetDailyReport days": (lambda: {"days": 32}, "31 days"),
    "CreateSavedSearch addresses": (lambda: {"search": {"name": "a", "emails": words(21)}}, "20 addresses"),
    "Detect series": (lambda: {"detector": "rki", "series": [{"counts": [0] * 50_001, "frequency": 7}]}, "50,000"),
    "Detect points": (lambda: {"detector": "rki", "series": [{"counts": [0] * 50_000}] * 11}, "500,000"),
    "CheckDrift days": (lambda: {"days": 366}, "365"),
    "TrainFilter weak labels": (lambda: {"name": "a", "options": {"weak_labels": 4001}}, "4,000"),
    "CreateLabellingTask question": (lambda: {"task": {"name": "a", "question": "a" * 2001}}, "2,000"),
    "CreateLabellingTask sample": (lambda: {"task": {"name": "a"}, "sample_dropped": 10_001}, "10,000"),
    "CreateScreeningProject criteria": (lambda: {"project": {"name": "a", "criteria": "a" * 10_001}}, "10,000"),
    "TeachRouter examples": (lambda: {"name": "a", "examples": [{}] * 1001}, "1,000"),
    "ClusterDocuments documents": (lambda: {"documents": [{}] * 200_001}, "200,000"),
    "ClusterSearch clusters": (lambda: {"settings": {"clusters": 5001}}, "5,000"),
    "ClusterSearch terms": (lambda: {"settings": {"removed_terms": words(1001)}}, "1,000"),
    "TrainTopicModel topics": (lambda: {"name": "a", "topics": 501}, "500"),
    "Tag top": (lambda: {"top": 101}, "100"),
    "BuildCorpus pages": (lambda: {"name": "a", "plan": {"max_pages": 200_001}}, "200,000"),
    "BuildCorpus tags": (lambda: {"name": "a", "plan": {"blocked_tags": words(1001)}}, "1,000"),
    "SuggestCodes top": (lambda: {"top": 1001}, "1,000"),
    "ListCodes query": (lambda: {"query": "a" * 1001}, "1,000"),
    "TrainCoder topics": (lambda: {"options": {"name": "a", "method": "hslda", "topics": 501}}, "500"),
}


@cache
def own_client(folder):
    return Client(data=folder)


def close_client(folder):
    own_client(folder).close()


def answer_to(case, folder):
    """The error that a request meets or, as a batch has one for each item, the end of its answer."""
    (method,) = (method for method in methods().values() if method.name == case.split()[0])
    send = own_client(folder).channel.method(
        method.path, method.request_type.SerializeToString, method.response_type.FromString
    )
    request = method.request_type(**REQUESTS[case][0]())
    try:
        answer = send([request] if method.streams_requests else request)
        assert not isinstance(answer, Operation)
        return str(list(answer)[-1] if method.streams_responses else answer)[-1000:]
    except TocsinError as error:
        assert error.code in ("INVALID_ARGUMENT", "RESOURCE_EXHAUSTED"), error
        return error.message


@pytest.fixture(scope="module")
def folder(capped, tmp_path_factory):
    yield (made := tmp_path_factory.mktemp("limits"))
    capped(close_client, made)


@pytest.mark.parametrize("case", REQUESTS)
def test_a_request_past_a_limit_is_refused(capped, folder, case):
    if case == "Parse sentence":
        skip_without_parser()
    assert REQUESTS[case][1] in capped(answer_to, case, folder)


def answer_to_empty_documents(folder):
    with pytest.raises(TocsinError) as refusal:
        own_client(folder).channel.method("/tocsin.v1.NerService/Annotate")(b"\n\0" * 30 * MB)
    return refusal.value.message


def test_a_request_of_tiny_messages_is_refused_before_it_is_parsed(capped, folder):
    assert "4,000,000 parts" in capped(answer_to_empty_documents, folder)
