"""The plumbing, between real servers on loopback."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import grpc
import pytest
from google.protobuf.json_format import MessageToDict
from grpc_health.v1 import health_pb2, health_pb2_grpc

from tests.support.ports import free_port
from tocsin.v1.common_pb2 import SOURCE_KIND_POSTS, Document, Example
from tocsin.v1.models_pb2 import GetModelRequest, Model, RollBackModelRequest
from tocsin.v1.models_pb2_grpc import ModelServiceStub
from tocsin_common import errors
from tocsin_common.rpc.call import Call, current_call
from tocsin_common.rpc.capacity import Capacity
from tocsin_common.rpc.channel import _RETRY, Channel
from tocsin_common.rpc.contract import methods
from tocsin_common.rpc.messages import to_json
from tocsin_common.rpc.server import Server, bind

GET = methods()["/tocsin.v1.ModelService/GetModel"]
ROLL_BACK = methods()["/tocsin.v1.ModelService/RollBackModel"]
UPLOAD = replace(GET, name="Upload", streams_requests=True, repeatable=False)


@pytest.fixture
def serve(request, monkeypatch):
    """Starts a server on which every method is one function, and gives it with a channel to it."""
    monkeypatch.setitem(methods(), UPLOAD.path, UPLOAD)

    def start(function, *, ready=True, max_calls=8, listen="127.0.0.1:0", side="service"):
        served = [GET, ROLL_BACK, UPLOAD]
        servicer = type("Servicer", (), {method.name: staticmethod(function) for method in served})
        server = Server(listen, served, lambda *_: None, capacity=Capacity(max_calls), side=side)
        if ready:
            server.ready({method.path: bind(method, servicer) for method in served})
        channel = Channel(lambda _: server.address, user="Zoë")
        request.addfinalizer(lambda: server.stop(grace=0))
        request.addfinalizer(channel.close)
        return server, channel

    return start


@pytest.fixture
def quick_retries(monkeypatch):
    """No quicker, since gRPC loses a call whose pause comes to under a millisecond."""
    monkeypatch.setitem(_RETRY, "initialBackoff", "0.05s")
    monkeypatch.setitem(_RETRY, "backoffMultiplier", 1)


def get(channel, **options):
    return ModelServiceStub(channel).GetModel(GetModelRequest(), **options)


def raising(error):
    def function(request, call):
        raise error

    return function


def health(address):
    with grpc.insecure_channel(address) as channel:
        answer = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), timeout=10)
    return answer.ServingStatus.Name(answer.status)


def test_an_error_keeps_its_class_reason_and_field_across_two_hops(serve):
    _, inner = serve(raising(errors.NotFound("No " + "é" * 50_000, reason="GONE", field="model")))
    _, outer = serve(lambda request, call: get(inner))
    with pytest.raises(errors.NotFound, match="No éé") as raised:
        get(outer)
    assert (raised.value.reason, raised.value.field) == ("GONE", "model")


def test_a_fault_tells_the_caller_only_the_request_id(serve):
    _, channel = serve(raising(KeyError("secret")))
    current_call.set(Call(request_id="trace-1"))
    with pytest.raises(errors.TocsinError, match="trace-1") as raised:
        get(channel)
    current_call.set(None)
    assert raised.value.code == "INTERNAL" and "secret" not in raised.value.message


def test_request_id_user_and_deadline_are_passed_on(serve):
    calls = []
    _, inner = serve(lambda request, call: calls.append(call) or Model())
    _, outer = serve(lambda request, call: calls.append(call) or get(inner))
    get(outer, timeout=20)
    assert calls[0].request_id == calls[1].request_id
    assert calls[1].user == "Zoë"
    assert 0 < calls[1].remaining() < 21


def test_a_caller_with_no_deadline_can_still_be_served_by_a_second_hop(serve):
    _, inner = serve(lambda request, call: Model(name="found"))
    outer, _ = serve(lambda request, call: get(inner))
    with grpc.insecure_channel(outer.address) as plain:
        assert get(plain).name == "found"


def test_only_repeatable_methods_are_retried(serve):
    attempts = []

    def flaky(request, call):
        attempts.append(request)
        if len(attempts) % 2:
            raise errors.Unavailable("Not now.")
        return Model(name="found")

    _, channel = serve(flaky)
    assert get(channel).name == "found"
    with pytest.raises(errors.Unavailable, match="Not now"):
        ModelServiceStub(channel).RollBackModel(RollBackModelRequest())
    assert len(attempts) == 3


@pytest.mark.parametrize(("reason", "expected"), [("INDEX_UNAVAILABLE", 5), ("STARTING", 25)])
def test_only_the_nearest_caller_retries_unless_the_service_is_starting(serve, quick_retries, reason, expected):
    attempts = []

    def failing(request, call):
        attempts.append(request)
        raise errors.Unavailable("Not now.", reason=reason)

    _, inner = serve(failing)
    _, outer = serve(lambda request, call: get(inner), side="grpc")
    with pytest.raises(errors.Unavailable, match="Not now"):
        get(outer)
    assert len(attempts) == expected


def test_a_dead_service_is_waited_for_once_along_a_chain(serve, quick_retries):
    entered = []
    with closing(Channel(lambda _: f"127.0.0.1:{free_port()}")) as dead:
        _, service = serve(lambda request, call: entered.append("service") or get(dead))
        _, gateway = serve(lambda request, call: entered.append("gateway") or get(service), side="grpc")
        with pytest.raises(errors.Unavailable, match="Cannot reach"):
            get(gateway)
    assert entered == ["gateway", "service"]


def test_health_is_true_only_when_ready(serve):
    server, channel = serve(lambda request, call: Model(), ready=False)
    assert health(server.address) == "NOT_SERVING"
    with pytest.raises(errors.Unavailable, match="starting"):
        ModelServiceStub(channel).RollBackModel(RollBackModelRequest())
    server.ready({})
    assert health(server.address) == "SERVING"


def test_overload_is_refused_probes_still_answer_and_stopping_lets_calls_finish(serve):
    entered, release = threading.Event(), threading.Event()

    def slow(request, call):
        entered.set()
        release.wait(30)
        return Model(name="finished")

    server, channel = serve(slow, max_calls=1)
    probes = server.serve_probes("127.0.0.1:0")
    with ThreadPoolExecutor() as pool:
        in_flight = pool.submit(get, channel)
        entered.wait(30)
        with pytest.raises(errors.ResourceExhausted):
            get(channel)
        assert health(probes) == "SERVING"
        server.drain(0)
        assert health(probes) == "NOT_SERVING"
        pool.submit(server.stop, grace=30)
        time.sleep(0.2)
        release.set()
        assert in_flight.result().name == "finished"


def test_health_watchers_that_come_and_go_never_stall_the_server(serve):
    server, _ = serve(None, max_calls=64)
    with grpc.insecure_channel(server.address) as channel, ThreadPoolExecutor(8) as pool:
        watch = health_pb2_grpc.HealthStub(channel).Watch
        staying = watch(health_pb2.HealthCheckRequest(), timeout=120)

        def look(_):
            answers = watch(health_pb2.HealthCheckRequest(), timeout=20)
            return next(answers).status, answers.cancel()

        assert set(pool.map(look, range(400))) == {(health_pb2.HealthCheckResponse.SERVING, True)}
        server.drain(0)
        assert [next(staying).status for _ in range(2)] == [
            health_pb2.HealthCheckResponse.SERVING,
            health_pb2.HealthCheckResponse.NOT_SERVING,
        ]


def test_a_port_is_never_shared(serve):
    server, _ = serve(None)
    with pytest.raises(errors.FailedPrecondition, match="in use"):
        serve(None, listen=server.address)


def test_bytes_that_are_no_request_are_the_callers_fault(serve):
    _, channel = serve(lambda request, call: Model())
    with pytest.raises(errors.InvalidArgument, match="GetModelRequest"):
        channel.method(GET.path)(b"\xff\xff")


def test_a_broken_stream_never_passes_for_a_whole_one_even_when_forwarded(serve):
    whole, arrived, left = [], threading.Semaphore(0), threading.Semaphore(0)

    def count(requests, call):
        try:
            whole.append(sum(arrived.release() or 1 for _ in requests))
            return Model()
        finally:
            left.release()

    def upload(channel, requests):
        return channel.method(UPLOAD.path, GetModelRequest.SerializeToString, Model.FromString)(requests)

    def broken():
        yield GetModelRequest()
        arrived.acquire(timeout=30)
        raise errors.InvalidArgument("Line 2 is broken.")

    _, inner = serve(count)
    _, outer = serve(lambda requests, call: upload(inner, requests))
    for channel in [inner, outer] * 25:
        with pytest.raises(errors.InvalidArgument, match="Line 2"):
            upload(channel, broken())
        assert left.acquire(timeout=30)
    upload(outer, [GetModelRequest()] * 3)
    assert whole == [3]


def test_json_agrees_with_protobufs_own():
    model = Model(name="é", version=2, scores={"f1": 0.5}, parameters={"c": "1"}, create_time={"seconds": 5})
    example = Example(document=Document(text="a", source={"kind": SOURCE_KIND_POSTS}), labels=["x", "y"])
    for message in (model, example):
        assert to_json(message) == MessageToDict(message, preserving_proto_field_name=True)
