"""A search server that is guarded, busy, partly broken or down. A relay in front of the real one plays the faults."""

import base64
import os
import ssl
import threading
from contextlib import closing, contextmanager
from unittest.mock import patch

import pytest
import trustme

from tests.support.archive import day, report, reports
from tests.support.ports import free_port
from tests.support.replica import open_replica
from tests.support.search_server import Relay, connect, scratch_indices
from tests.support.waiting import eventually
from tocsin import Client
from tocsin_common.errors import FailedPrecondition, InvalidArgument, ResourceExhausted, Unavailable
from tocsin_common.records.server import ServerRecords

both_clients = pytest.mark.parametrize("as_elasticsearch", [False, True], ids=["opensearch-py", "elasticsearch"])
BUSY = {"status": 429, "error": {"type": "es_rejected_execution_exception", "reason": "queue is full"}}


@pytest.fixture(scope="module")
def indices(opensearch):
    with scratch_indices(opensearch.url) as variables:
        yield variables


@pytest.fixture
def relayed(opensearch, indices, tmp_path, client):
    @contextmanager
    def relayed(as_elasticsearch=False):
        with Relay(opensearch.port, as_elasticsearch=as_elasticsearch) as relay:
            variables = indices | {"TOCSIN_INDEX": relay.url}
            with open_replica(variables, tmp_path, client) as replica:
                yield relay, replica

    return relayed


@both_clients
def test_tls_with_a_ca_file_and_each_kind_of_credential(opensearch, tmp_path, as_elasticsearch):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(ca_file := str(tmp_path / "ca.pem"))
    allowed = ("ApiKey a2V5", "Basic " + base64.b64encode("ana:p@ss:é".encode()).decode())
    with Relay(opensearch.port, as_elasticsearch=as_elasticsearch, tls=tls) as relay:
        relay.intercept = lambda method, path, headers, body: None if headers["authorization"] in allowed else (401, {})

        def version(url=relay.url, **settings):
            with closing(connect({"TOCSIN_INDEX": url}, **{"index_ca_file": ca_file} | settings)) as server:
                return server.call("GET", "/")["version"]["number"]

        in_url = relay.url.replace("://", "://ana:p%40ss:%C3%A9@")
        assert version(index_api_key="a2V5") == version(index_user="ana", index_password="p@ss:é") == version(in_url)
        with pytest.raises(FailedPrecondition, match="TOCSIN_INDEX_API_KEY") as refusal:
            version(relay.url.replace("://", "://ana:hunter2@"))
        assert "hunter2" not in refusal.value.message
        with pytest.raises(FailedPrecondition, match="TOCSIN_INDEX_CA_FILE"):
            version(index_api_key="a2V5", index_ca_file="")
        with pytest.raises(InvalidArgument, match="TOCSIN_INDEX_CA_FILE"):
            version(index_ca_file=str(tmp_path / "absent.pem"))


def test_a_wrong_address_says_what_is_wrong(opensearch):
    with pytest.raises(Unavailable, match="Cannot reach the search server"):
        connect({"TOCSIN_INDEX": f"http://127.0.0.1:{free_port()}"}).call("GET", "/")
    with Relay(opensearch.port, as_elasticsearch=False) as relay:
        relay.intercept = lambda *request: (200, {"name": "a web site"})
        with pytest.raises(FailedPrecondition, match="neither Elasticsearch nor OpenSearch"):
            connect({"TOCSIN_INDEX": relay.url}).call("GET", "/")


@both_clients
def test_a_busy_server_gets_the_request_and_then_the_refused_items_again(relayed, as_elasticsearch):
    with relayed(as_elasticsearch) as (relay, replica):
        sizes = []

        def busy(method, path, headers, body):
            if "-documents/_bulk" not in path:
                return None
            lines = body.splitlines(keepends=True)
            sizes.append(len(lines) // 2)
            if len(sizes) == 1:
                return 429, BUSY
            if len(sizes) > 2:
                return None
            status, answer = relay.forward(method, path, headers, b"".join(lines[:4]))
            answer["items"] += [{"create": BUSY}] * (sizes[-1] - 2)
            return status, answer

        relay.intercept = busy
        results = replica.store(reports(0, 3, tag=str(as_elasticsearch)), defer_signals=True)
        assert sizes == [5, 5, 4]  # each request has the mark before and after its documents
        assert [result.status for result in results] == [1, 1, 1]
        assert len(replica.index.get_documents([result.key for result in results])) == 3


@pytest.mark.parametrize(
    ("item", "error"),
    [
        ({"status": 400, "error": {"type": "mapper_parsing_exception"}}, FailedPrecondition),
        ({"status": 503, "error": {"type": "unavailable_shards_exception"}}, Unavailable),
        (
            {"status": 429, "error": {"type": "cluster_block_exception", "reason": "disk usage exceeded"}},
            ResourceExhausted,
        ),
    ],
)
def test_one_failed_item_is_never_acknowledged(relayed, item, error):
    with relayed() as (relay, replica):

        def spoil(method, path, headers, body):
            status, answer = relay.forward(method, path, headers, body)
            if "_bulk" in path:
                answer["items"][1] = {"create": item}
            return status, answer

        relay.intercept = spoil
        with pytest.raises(error, match=item["error"]["type"]):
            replica.store(report(0))


@pytest.mark.parametrize("fault", [{"timed_out": True}, {"_shards": {"successful": 0, "failed": 1}}])
def test_a_partial_answer_reaches_no_detector_and_the_work_is_not_forgotten(relayed, fault):
    with relayed() as (relay, replica):
        replica.store(report(300, "anthrax", id=str(fault)), defer_signals=True)

        def spoil(method, path, headers, body):
            status, answer = relay.forward(method, path, headers, body)
            return status, answer | fault if b'"reports"]' in body else answer

        relay.intercept = spoil
        with pytest.raises(Unavailable, match="only in part"):
            replica.engine.update()
        relay.intercept = lambda *request: None
        assert replica.engine.update()


def test_a_search_of_which_one_part_failed_is_retried_if_the_server_was_busy_and_else_fails(relayed):
    with relayed() as (relay, replica):
        faults = [{"status": 503, "error": {"type": "search_phase_execution_exception"}}, BUSY]

        def spoil(method, path, headers, body):
            status, answer = relay.forward(method, path, headers, body)
            if "_msearch" in path and faults:
                answer["responses"][-1] = faults.pop()
            return status, answer

        relay.intercept = spoil
        with pytest.raises(Unavailable, match="search_phase_execution_exception"):
            replica.find_signals(facets="*")


def test_an_index_of_a_newer_format_or_of_somebody_else_is_left_alone(opensearch):
    with scratch_indices(opensearch.url) as variables, closing(connect(variables)) as server:
        ServerRecords(server).put("note", "a", b"", 1)
        assert list(server.call("GET", f"/_alias/{server.prefix}-records")) == [f"{server.prefix}-records-v1"]
        for meta, cause in (({"format": 2}, "format 2"), ({"owner": "them"}, "not as Tocsin makes it")):
            server.call("PUT", f"/{server.prefix}-records/_mapping", {"_meta": meta})
            with pytest.raises(FailedPrecondition, match=cause):
                ServerRecords(server).get("note", "a")


def test_the_server_is_killed_during_an_ingest_and_started_again(opensearch, tmp_path):
    def batch(number):
        towns = ("Kisumu", "Mombasa", "Nairobi", "Nakuru")
        texts = [f"{number + 2} people have died of cholera in {town}, Kenya, officials said." for town in towns]
        return [{"id": f"{number}-{n}", "text": text, "published": day(number)} for n, text in enumerate(texts)]

    with (
        scratch_indices(opensearch.url) as variables,
        patch.dict(os.environ, variables),
        Client(data=tmp_path / "data") as client,
    ):
        client.ingest(batch(0))
        acknowledged, killer = 1, threading.Timer(0.5, opensearch.stop)
        killer.start()
        try:
            with pytest.raises(Unavailable):
                while True:
                    client.ingest(batch(acknowledged))
                    acknowledged += 1
        finally:
            killer.join()
            opensearch.start()

        def stored_ids():
            try:
                return {hit.id for hit in client.documents()}
            except Unavailable:
                return None

        assert eventually(stored_ids) >= {row["id"] for number in range(acknowledged) for row in batch(number)}
        client.ingest(batch(acknowledged))
        (signal,) = client.signals()
        assert (signal.documents, signal.last_day) == (4 * (acknowledged + 1), day(acknowledged))
