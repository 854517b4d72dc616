"""The gateway as other systems meet it, over gRPC and HTTP."""

import json
import shutil
import subprocess

import grpc
import httpx
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from tests.support.waiting import eventually
from tocsin.v1.options_pb2 import ROLE_UNSPECIFIED
from tocsin_common.rpc.contract import methods
from tocsin_common.service import service_names

ANNOTATE = "/tocsin.v1.NerService/Annotate"
REQUEST = {"documents": [{"id": "a", "text": "Cholera has killed 4 people in Zambia."}, {"id": "empty"}]}


@pytest.fixture
def http(stack):
    with httpx.Client(base_url=stack.console, trust_env=False, timeout=60) as opened:
        yield opened


def test_every_method_names_its_process_and_role():
    for method in methods().values():
        assert method.served_by in service_names(), method.path
        assert method.role != ROLE_UNSPECIFIED, method.path


def test_grpcurl_lists_and_calls_by_reflection(stack):
    if not shutil.which("grpcurl"):
        pytest.skip("grpcurl is not installed")

    def grpcurl(*arguments):
        return subprocess.run(["grpcurl", "-plaintext", *arguments], capture_output=True, text=True, check=True).stdout

    assert {method.service for method in methods().values()} <= set(grpcurl(stack.gateway, "list").split())
    assert "rpc ReprocessDocuments" in grpcurl(stack.gateway, "describe")
    answer = json.loads(grpcurl("-d", json.dumps(REQUEST), stack.gateway, ANNOTATE[1:]))
    assert answer["results"][0]["annotation"]["events"][0]["deaths"] == 4


def test_the_gateway_reports_health(stack):
    with grpc.insecure_channel(stack.gateway) as channel:
        answer = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), timeout=30)
    assert answer.status == answer.SERVING


def test_services_behind_the_gateway_are_closed_to_other_callers(stack):
    with grpc.insecure_channel(stack.supervisor.locate("ner")) as channel, pytest.raises(grpc.RpcError) as raised:
        channel.unary_unary(ANNOTATE)(b"", timeout=30)
    assert raised.value.code() is grpc.StatusCode.UNAUTHENTICATED


def test_json_gives_a_result_for_each_item_and_echoes_the_request_id(http):
    response = http.post(ANNOTATE, json=REQUEST, headers={"x-request-id": "trace-7"})
    good, bad = response.json()["results"]
    assert (good["annotation"]["events"][0]["country"], bad["error"]["code"]) == ("ZM", 3)
    assert response.headers["x-request-id"] == "trace-7"


@pytest.mark.parametrize(
    ("path", "body", "status", "says"),
    [
        ("/tocsin.v1.ModelService/GetModel", b'{"model": "absent"}', 404, "no model 'absent'"),
        (ANNOTATE, b'{"document": []}', 400, '"document"'),
        (ANNOTATE, b"\xff{", 400, "AnnotateRequest"),
        (ANNOTATE, b"[" * 100_000, 400, "AnnotateRequest"),
        (ANNOTATE, b'{"documents": [{"text": "\\ud800"}]}', 400, "surrogate"),
        ("/tocsin.v1.NerService/Nothing", b"{}", 501, "no method"),
    ],
    ids=["absent", "unknown-field", "not-json", "nested", "surrogate", "no-method"],
)
def test_http_errors_name_their_cause(http, path, body, status, says):
    response = http.post(path, content=body)
    assert response.status_code == status
    assert says in response.json()["error"]["message"]


def test_a_stream_is_json_lines_and_its_error_comes_last(http):
    path = "/tocsin.v1.IngestService/ReadFile"
    (page,) = http.post(path, json={"name": "a.txt", "content": "SGVsbG8u"}).text.splitlines()
    assert json.loads(page)["rows"][0]["document"]["text"] == "Hello."
    assert http.post(path, json={"limit": -1}).json()["error"]["status"] == "INVALID_ARGUMENT"


def test_abandoned_streams_give_their_threads_back(http):
    def is_served():
        with http.stream("POST", "/tocsin.v1.SignalService/WatchSignals") as response:
            return "cursor" in next(response.iter_lines())

    # More than there are places. Each comes back a moment after its caller has gone.
    for _ in range(150):
        eventually(is_served)


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "rebound.example"},
        {"origin": "https://other.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
    ],
)
def test_other_sites_are_refused(http, headers):
    assert http.post(ANNOTATE, json=REQUEST, headers=headers).status_code == 403


def test_the_console_is_served_under_a_strict_policy(http):
    response = http.get("/")
    assert "<title>Tocsin" in response.text
    assert "default-src 'none'" in response.headers["content-security-policy"]
    assert [http.get(path).status_code for path in ("/absent", "/js/%2e%2e/%2e%2e/server.py")] == [404, 404]
