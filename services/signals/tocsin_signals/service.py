"""The signals service: the index, stories, alerts, triage, search and detectors."""

from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin_common.runtime import Runtime
from tocsin_common.service import Service
from tocsin_signals.engine import Engine
from tocsin_signals.index.interface import Index
from tocsin_signals.index.sqlite import SqliteIndex
from tocsin_signals.servicer import SWEEP_SECONDS, SignalServicer
from tocsin_signals.store import DocumentStore


def open_index(runtime: Runtime) -> Index:
    index = SqliteIndex(runtime.settings.make_data_folder() / "index.sqlite")
    runtime.on_close(index.close)
    return index


def build(runtime: Runtime) -> dict[str, object]:
    index = open_index(runtime)
    store = DocumentStore(index)
    engine = Engine(index, runtime.records, runtime.leases, swept=runtime.settings.background)
    signals = SignalServicer(index, store, engine, runtime.records, NerServiceStub(runtime.channel))
    runtime.every(SWEEP_SECONDS, "signals-sweep", signals.sweep)
    return {"tocsin.v1.SignalService": signals}


SERVICE = Service(build)
