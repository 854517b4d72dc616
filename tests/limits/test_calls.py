"""Limits on how long a call or a poll waits."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import anyio
import pytest
from google.longrunning.operations_proto_pb2 import WaitOperationRequest

from tests.support.web import WebServer, loopback_fetcher
from tocsin import Client
from tocsin_common.errors import DeadlineExceeded
from tocsin_common.rpc import channel
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.capacity import Capacity
from tocsin_common.rpc.contract import methods
from tocsin_common.web.fetcher import FetchError
from tocsin_common.web.polite import PoliteFetcher
from tocsin_gateway import operations
from tocsin_gateway.web import api
from tocsin_ingest.sources.workers import Workers

LIST_MODELS = "/tocsin.v1.ModelService/ListModels"


def test_a_call_that_is_never_answered_ends_at_its_limit(monkeypatch):
    monkeypatch.setattr(channel, "DEFAULT_TIMEOUT_SECONDS", 0.1)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        Client(f"127.0.0.1:{silent.getsockname()[1]}") as client,
        pytest.raises(DeadlineExceeded),
    ):
        client.model("news")


@pytest.mark.parametrize(("delay", "waits"), [(30, [30]), (31, [])])
def test_a_request_waits_for_its_host_only_so_long(delay, waits):
    slept = []
    fetcher = PoliteFetcher(loopback_fetcher(), clock=lambda: 0, sleep=slept.append)
    with WebServer({"/": "fine", "/robots.txt": f"User-agent: *\nCrawl-delay: {delay}"}) as web:
        fetcher.get(web.url("/"))
        with nullcontext() if waits else pytest.raises(FetchError, check=lambda error: error.reason == "HOST_BUSY"):
            fetcher.get(web.url("/"))
    assert slept == waits


def test_waiting_for_an_operation_ends_with_it_unfinished(runtime, monkeypatch):
    monkeypatch.setattr(operations, "_MAX_WAIT_SECONDS", 0.1)
    request = WaitOperationRequest(name=runtime.ledger.create("a", "b", "c"), timeout={"seconds": 3600})
    assert not operations.OperationsServicer(runtime.ledger).WaitOperation(request, Call()).done


@pytest.mark.parametrize(("hosts", "at_once"), [(1, 4), (60, 48)])
def test_polls_wait_their_turn(hosts, at_once):
    workers, release = Workers(), threading.Event()
    polls = [workers.submit(str(number), str(number % hosts), release.wait) for number in range(60)]
    assert len(workers._running) == at_once
    release.set()
    assert all(poll.result(60) for poll in polls)


@pytest.mark.parametrize("sends", [False, True], ids=["never-sends", "never-reads"])
def test_a_stalled_http_caller_loses_its_place(monkeypatch, sends):
    async def receive():
        return {"type": "http.request"} if sends else await anyio.sleep_forever()

    async def send(message):
        await anyio.sleep_forever()

    monkeypatch.setattr(api, "MAX_STALL_SECONDS", 0.05)
    capacity, scope = Capacity(1), {"type": "http", "path": LIST_MODELS, "headers": []}
    app = api.Api({LIST_MODELS: lambda request, call: b""}, lambda *_: None, capacity)
    with ThreadPoolExecutor(1) as thread:  # the browser's tests leave an event loop running in this one
        thread.submit(anyio.run, app, scope, receive, send).result()
    with capacity.place(methods()[LIST_MODELS]) as place:
        assert place
