"""Limits of time and length that cut a call short without refusing it."""

import io
import threading
from concurrent.futures import ThreadPoolExecutor

import anyio
import pytest
from google.longrunning.operations_proto_pb2 import WaitOperationRequest
from openpyxl import load_workbook

from tocsin.v1.models_pb2 import ListModelsRequest
from tocsin_common.paging import page_of
from tocsin_common.rpc.call import USER_HEADER, Call
from tocsin_common.rpc.capacity import Capacity
from tocsin_common.rpc.contract import methods
from tocsin_common.rpc.server import new_call
from tocsin_common.spreadsheets import write_xlsx
from tocsin_gateway import operations
from tocsin_gateway.web import api
from tocsin_ingest.sources.workers import Workers

LIST_MODELS = "/tocsin.v1.ModelService/ListModels"


def test_a_page_a_name_and_a_cell_are_cut():
    page, token = page_of(range(1001), ListModelsRequest(page_size=5000))
    assert len(page) == 1000 and token
    assert len(new_call({USER_HEADER: "a" * 201}).user) == 200
    write_xlsx(file := io.BytesIO(), [["a" * 32_768]])
    assert len(load_workbook(file).active["A1"].value) == 32_767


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
