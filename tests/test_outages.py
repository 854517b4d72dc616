"""With one service down, stalled or flooded, whatever does not need it goes on, and what does is told which it is."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager
from itertools import islice

import httpx
import psutil
import pytest

from tests.support.outages import down, process_of, unhealthy
from tests.support.samples import CHOLERA
from tests.support.waiting import eventually
from tocsin import Client
from tocsin.stack import run_stack
from tocsin.v1.ner_pb2 import AnnotateRequest
from tocsin_common.errors import ResourceExhausted, Unavailable

MB = 2**20
MAX_CALLS = 8
ANNOTATE = "/tocsin.v1.NerService/Annotate"
USES = {
    "annotate": ("NerService/Annotate", {"documents": CHOLERA}),
    "classify": ("RelevanceService/Classify", {"documents": CHOLERA}),
    "ingest": ("IngestService/IngestDocuments", {"documents": CHOLERA}),
    "sources": ("SourceService/ListSources", {}),
    "browse": ("SearchService/SearchSignals", {}),
    "search": ("SearchService/SearchSignals", {"filter": {"query": "WORD"}}),
    "clusterings": ("ClusterService/ListClusterings", {}),
    "codes": ("Icd9Service/GetCode", {"code": "001.9"}),
    "models": ("ModelService/ListModels", {}),
}
NEEDED_BY = {
    "ner": {"annotate", "classify", "ingest", "search"},
    "relevance": {"classify", "ingest"},
    "signals": {"ingest", "browse", "search"},
    "ingest": {"ingest", "sources"},
    "topics": {"clusterings"},
    "icd9": {"codes"},
}


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    environment = {"TOCSIN_LOG_LEVEL": "error", "TOCSIN_MAX_CALLS": str(MAX_CALLS)}
    with run_stack(tmp_path_factory.mktemp("outages"), environment=environment) as running:
        yield running


@pytest.fixture(scope="module")
def client(stack):
    with Client(stack.gateway) as opened:
        opened.ingest(CHOLERA)
        yield opened


@pytest.fixture
def http(stack, client):
    with httpx.Client(base_url=stack.console, trust_env=False, timeout=120) as opened:
        yield opened


def error_of(http, use, word="cholera"):
    method, request = USES[use]
    return http.post(f"/tocsin.v1.{method}", content=json.dumps(request).replace("WORD", word)).json().get("error")


@contextmanager
def stalled(process):
    process.suspend()
    try:
        eventually(lambda: process.status() == psutil.STATUS_STOPPED)
        yield
    finally:
        process.resume()


@contextmanager
def raw_post(stack, path, length, body=b"", headers=""):
    """A caller that sends no more than `body`, and reads nothing unless asked."""
    with socket.socket() as caller:
        caller.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        caller.settimeout(120)
        caller.connect(("127.0.0.1", httpx.URL(stack.console).port))
        head = f"POST {path} HTTP/1.1\r\nhost: localhost\r\ncontent-length: {length}\r\n{headers}\r\n"
        caller.sendall(head.encode() + body)
        yield caller


@pytest.mark.parametrize("name", NEEDED_BY)
def test_a_service_that_is_down_is_named_and_the_rest_go_on(stack, client, http, name):
    eventually(lambda: not unhealthy(client) and not any(error_of(http, use) for use in USES), 120)
    with down(stack, name), ThreadPoolExecutor(len(USES)) as pool:
        errors = {use: pool.submit(error_of, http, use, word=name) for use in USES}
        errors = {use: error.result() for use, error in errors.items() if error.result()}
        assert unhealthy(client) == [name]
    assert errors.keys() == NEEDED_BY[name]
    for error in errors.values():
        assert error["status"] == "UNAVAILABLE" and f"the {name} service" in error["message"]


def test_without_ner_a_search_may_ask_for_its_words_as_typed(stack, client):
    searches = [client.search_signals, client.search_documents]
    found = eventually(lambda: client.search_signals("cholera", return_partial_success=True).readings)
    assert [reading.value for reading in found] == ["cholera"]
    with down(stack, "ner"), ThreadPoolExecutor() as pool:
        by_name = pool.submit(client.search_signals, condition="cholera", return_partial_success=True)
        pages = list(pool.map(lambda search: search("Zambia -measles", return_partial_success=True), searches))
        assert isinstance(by_name.exception(), Unavailable)
    assert [(page.total, page.unreachable, page.readings) for page in pages] == [(1, ["ner"], []), (2, ["ner"], [])]


def test_calls_to_a_stalled_service_are_refused_before_they_fill_the_gateway(stack, http):
    with ThreadPoolExecutor(5 * MAX_CALLS) as pool, stalled(process_of(stack, "icd9")):
        calls = [pool.submit(error_of, http, "codes") for _ in range(5 * MAX_CALLS)]
        for call in islice(as_completed(calls, 120), 3 * MAX_CALLS):
            assert "The icd9 service is busy" in call.result()["message"]
        assert error_of(http, "browse") is None


def test_open_streams_do_not_shut_out_searches(client, http):
    streams = [client.channel.method("/tocsin.v1.SignalService/WatchSignals")(b"") for _ in range(MAX_CALLS + 1)]
    with pytest.raises(ResourceExhausted, match=f"signals service is busy: it takes {MAX_CALLS} streams"):
        list(map(next, streams))
    assert error_of(http, "browse") is None
    for stream in streams:
        stream.close()


def test_large_calls_are_refused_past_a_total_and_small_ones_go_on(stack, client, http):
    large = AnnotateRequest(documents=[{"text": "a" * 3 * MB}]).SerializeToString()

    def is_refused():
        try:
            return not client.channel.method(ANNOTATE)(large)
        except ResourceExhausted as error:
            return "128 MB of large calls" in error.message

    with ExitStack() as callers:
        for _ in range(2):
            caller = callers.enter_context(raw_post(stack, ANNOTATE, 64 * MB, headers="expect: 100-continue\r\n"))
            assert caller.recv(12) == b"HTTP/1.1 100"  # it has its room
        assert is_refused()
        assert http.post(ANNOTATE, content=large).status_code == 429
        assert error_of(http, "annotate") is None
    eventually(lambda: not is_refused())


def test_an_http_body_past_its_limits_is_refused(stack, http):
    with raw_post(stack, ANNOTATE, 64 * MB + 1) as caller:
        assert caller.recv(12) == b"HTTP/1.1 429"
    undeclared = (bytes(MB) for _ in range(65))
    assert "over 64 MB" in http.post(ANNOTATE, content=undeclared).text
    assert "4,000,000 parts" in http.post(ANNOTATE, content=b"[" + b"[]," * 2_000_001).text


def test_callers_that_do_not_read_keep_their_places(stack, client, http):
    """Otherwise the gateway would hold an answer for each of any number of them."""
    client.ingest([{"id": "long", "text": "\1" * 1_500_000 + "a", "published": "2024-01-01"}])  # 9 MB as JSON
    request = json.dumps({"key": next(hit.key for hit in client.documents() if hit.id == "long")}).encode()
    with ExitStack() as callers:
        path = "/tocsin.v1.SignalService/GetStoredDocument"
        starts = [callers.enter_context(raw_post(stack, path, len(request), request)).recv(12) for _ in range(16)]
        assert starts == [b"HTTP/1.1 200"] * 14 + [b"HTTP/1.1 429"] * 2
        assert error_of(http, "browse") is None
