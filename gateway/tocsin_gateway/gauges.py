"""The installation's state as metrics: what is stored, how the feeds are, and which models are in use."""

import time
from collections.abc import Iterator

from tocsin.v1 import signals_pb2, sources_pb2
from tocsin.v1.signals_pb2_grpc import SignalServiceStub
from tocsin.v1.sources_pb2_grpc import SourceServiceStub
from tocsin_common.enums import enum_word
from tocsin_common.paging import paged
from tocsin_common.runtime import Runtime
from tocsin_common.telemetry.metrics import Gauge

_SECONDS = 4
Series = Iterator[tuple[list[str], float]]


def installation_gauges(runtime: Runtime) -> list[Gauge]:
    def index() -> Series:
        summary = SignalServiceStub(runtime.channel).GetIndexSummary(signals_pb2.GetIndexSummaryRequest(), _SECONDS)
        yield from (([f"documents_{outcome}"], count) for outcome, count in summary.outcomes.items())
        yield ["signals"], summary.signals
        yield ["pending"], summary.signals_pending

    def feeds() -> Series:
        listing = SourceServiceStub(runtime.channel).ListSources
        for source in paged(lambda page: listing(page, _SECONDS), sources_pb2.ListSourcesRequest(), "sources"):
            health = enum_word(source.status, "health")
            yield (
                [source.name, health],
                time.time() - (source.status.last_success_time.seconds or source.create_time.seconds),
            )

    def models() -> Series:
        return (([model.name, model.kind], model.version) for model in runtime.models.active())

    return [
        Gauge("tocsin_index", "Stored documents by outcome, signals, and whether signals lag.", ["what"], index),
        Gauge("tocsin_feed_age_seconds", "The time since a feed was last polled well.", ["source", "health"], feeds),
        Gauge("tocsin_model_version", "The active version of each model.", ["name", "kind"], models),
    ]
