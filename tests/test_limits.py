"""Past each limit of docs/limits.md that no other test covers, the refusal is quick and names the limit.

Each case is built and run in a process with capped memory and CPU time.
"""

import gzip
import io
import zipfile
from functools import cache

import pytest
from google.longrunning.operations_proto_pb2 import Operation

from tests.support.capped import capped_process, in_time
from tests.support.reading import read
from tocsin import Client, TocsinError
from tocsin_common.errors import ResourceExhausted
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.contract import methods

MB = 2**20
DOCUMENT = {"text": "Cholera in Zambia", "published": "2024-03-04"}
FEED = '<rss version="2.0"><channel><item><title>a</title>{}</item></channel></rss>'


def words(count):
    return [f"w{number}" for number in range(count)]


def bomb(start, megabytes, filler=b"a"):
    """A small gzip file that unpacks to `start` and so many megabytes."""
    return gzip.compress(start) + gzip.compress(filler * (MB // len(filler))) * megabytes


def workbook_of(size):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.filelist[0].file_size = size
    return content.getvalue()


def pdf_of(pages):
    from pypdf import PdfWriter

    pdf = PdfWriter()
    for _ in range(pages):
        pdf.add_blank_page(9, 9)
    pdf.write(content := io.BytesIO())
    return content.getvalue()


def nested(levels):
    return '{"text": "\\ud83d", "x": ' + "[" * levels + "]" * levels + "}\n"


FILES = {
    "line.jsonl": (lambda: bomb(b'{"text": "', 2000), "32 MB"),
    "record.ris": (lambda: bomb(b"TY  - JOUR\n", 2000, b"a" * 1023 + b"\n"), "32 MB"),
    "lines.txt": (lambda: bomb(b"a", 2000, b"\n"), "32 MB"),
    "page.html": (lambda: bomb(b"<html>", 2000), "32 MB"),
    "feed.rss": (lambda: bomb(b"<rss>", 2000), "32 MB"),
    "whole.pdf": (lambda: bomb(b"%PDF-", 2000), "256 MB"),
    "value.json": (lambda: bomb(b'[{"text": "', 2000), "256 MB"),
    "unzipped.xlsx": (lambda: workbook_of(2**30 + 1), "1 GB"),
    "pages.pdf": (lambda: pdf_of(2001), "2,000"),
    "id.csv": (lambda: "id,text\n" + "1" * 513 + ",a\n", "512"),
    "header.csv": (lambda: "text" + ",a" * 16_384 + "\nb\n", "16,384 columns"),
    "row.csv": (lambda: "id,text\n" + "a," * MB + "\n", "16,384 columns"),
    "deep.jsonl": (lambda: nested(200), "200 levels"),
    "deeper.jsonl": (lambda: "".join(map(nested, range(800, 1001))), "200 levels"),
    "deep.json": (lambda: f"[{nested(200)}]", "200 levels"),
    "deepest.json": (lambda: f"[{nested(MB)}]", "200 levels"),
    "deep.xml": (lambda: "<PubmedArticleSet>" + "<a>" * 257, "256"),
    "elements.html": (lambda: "<html><body>" + "<p>a</p>" * 100_000, "100,000 elements"),
    "prolog.rss": (lambda: '<?xml version="1.0"?>' + "\n" * MB + FEED, "10,000 bytes"),
    "tags.rss": (lambda: FEED.format("".join(map("<category>{}</category>".format, words(50_000)))), "1,000 tags"),
    "keywords.rss": (lambda: FEED.format(f"<tags>{','.join(words(50_000))}</tags>"), "1,000 tags"),
}

# Within the limits, but shaped so that careless code takes quadratic time or cuts them short.
AWKWARD_FILES = {
    "spaces.txt": lambda: "FN " + " " * 65_000 + "a",
    "comments.txt": lambda: "<!-- >" * 11_000,
    "blank.json": lambda: '{"text": "a"}' + "\n" * 65_000,
    "deep.jsonl": lambda: nested(199),
    "wide.csv": lambda: ",".join(["title", *words(16_382), "text"]) + "\n" + "a," * 16_383 + "b\n",
    "deep.rss": lambda: FEED.format(f"<description><![CDATA[{'<div>' * 20_000}]]></description>"),
}


def ingest(**fields):
    return {"documents": [DOCUMENT | fields]}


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
    "ImportSources file": (lambda: {"opml": b" " * (8 * MB + 1)}, "8 MB"),
    "CreateSource interval": (lambda: {"source": {"url": "https://a.test", "interval_seconds": 59}}, "60 seconds"),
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


def tree_of(nodes, *, chained):
    from tocsin_icd9.tree import LabelTree, Node

    LabelTree.checked(Node(f"w{at}", f"w{at - 1}" if chained and at else "") for at in range(nodes))


def tagger_with(tags):
    from tocsin_topics.tagging import tagger
    from tocsin_topics.tagging.pages import Page

    tagger.train([Page("", word) for word in words(20)], [tags] * 20, method="vectors-constant")


def kernel_over(sentences):
    from tocsin_relevance.filters.kernel import check_size

    check_size(sentences)


# What an operation checks, called without the cost of its process.
JOBS = {
    "tree nodes": (lambda: tree_of(200_001, chained=False), "200,000"),
    "tree depth": (lambda: tree_of(51, chained=True), "50 levels"),
    "tags": (lambda: tagger_with(words(20_001)), "20,000"),
    "tag length": (lambda: tagger_with(["a" * 201, "b"]), "200 characters"),
    "tree kernel": (lambda: kernel_over(8001), "8,000"),
}


@cache
def own_client(folder):
    return Client(data=folder)


def close_client(folder):
    own_client(folder).close()


def read_file(name):
    documents, _, problems = read(name, FILES[name][0]())
    return len(documents), problems


def read_awkward_file(name):
    documents, _, problems = read(name, AWKWARD_FILES[name]())
    return len(documents), problems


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


def refusal_of(job):
    with pytest.raises(TocsinError) as refusal:
        JOBS[job][0]()
    return refusal.value.message


@pytest.fixture(scope="module")
def capped():
    with capped_process() as process:
        yield lambda *call: process.submit(in_time, *call).result()


@pytest.fixture(scope="module")
def folder(capped, tmp_path_factory):
    yield (made := tmp_path_factory.mktemp("limits"))
    capped(close_client, made)


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused(capped, name):
    documents, problems = capped(read_file, name)
    assert not documents and problems
    assert all(FILES[name][1] in problem for problem in problems)


@pytest.mark.parametrize("name", AWKWARD_FILES)
def test_an_awkward_file_within_the_limits_is_read(capped, name):
    assert capped(read_awkward_file, name) == (1, [])


@pytest.mark.parametrize("case", REQUESTS)
def test_a_request_past_a_limit_is_refused(capped, folder, case):
    assert REQUESTS[case][1] in capped(answer_to, case, folder)


@pytest.mark.parametrize("job", JOBS)
def test_a_job_past_a_limit_is_refused(capped, job):
    assert JOBS[job][1] in capped(refusal_of, job)


def add_key(runtime):
    from tocsin.v1.keys_pb2 import CreateKeyRequest
    from tocsin_gateway.access.keys import Keys

    Keys(runtime.records).CreateKey(CreateKeyRequest(key={"name": "a"}), Call())


def add_source(runtime):
    from tocsin_ingest.sources.model import Config
    from tocsin_ingest.sources.registry import Registry

    Registry(runtime.records, lambda _: False).create(Config(name="a", url="https://a.test"))


def add_term(runtime):
    from tocsin.v1.terms_pb2 import Term
    from tocsin_ner.terms.store import TermStore

    TermStore(runtime).check_room([Term(id="a")])


@pytest.mark.parametrize(
    ("limit", "add"),
    [
        ("tocsin_gateway.access.keys.MAX_KEYS", add_key),
        ("tocsin_ingest.sources.registry.MAX_SOURCES", add_source),
        ("tocsin_ner.terms.store.MAX_TERMS", add_term),
        ("tocsin_common.operations.runner.MAX_OPEN", lambda runtime: runtime.operations.start("a", [])),
        ("tocsin_common.operations.ledger.MAX_INPUT_BYTES", lambda runtime: runtime.ledger.stage("a", [Operation()])),
    ],
)
def test_a_full_installation_takes_no_more(runtime, monkeypatch, limit, add):
    """Reaching these would take minutes or gigabytes, so each is lowered."""
    monkeypatch.setattr(limit, 0)
    with pytest.raises(ResourceExhausted, match=r"\b0\b"):
        add(runtime)
