"""Prometheus metrics."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from tocsin_common.errors import FailedPrecondition, TocsinError
from tocsin_common.extras import require
from tocsin_common.rpc.addresses import host_of

_LATENCY_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.3, 1, 3, 10, 60)

_metrics: dict[str, Any] = {}


class Gauge(NamedTuple):
    """A figure that is read at each scrape: `read` gives its labels' values and its number, for each series."""

    name: str
    help: str
    labels: list[str]
    read: Callable[[], Iterable[tuple[list[str], float]]]


def serve_metrics(listen: str) -> None:
    prometheus = require("prometheus_client", "Serving metrics")
    _metrics.update(
        calls=prometheus.Counter("tocsin_calls", "Calls that have ended.", ["method", "code", "side"]),
        seconds=prometheus.Histogram(
            "tocsin_call_seconds", "How long calls took.", ["method", "side"], buckets=_LATENCY_BUCKETS
        ),
        documents=prometheus.Counter("tocsin_pipeline_documents", "Documents that reached each stage.", ["stage"]),
    )
    try:
        prometheus.start_http_server(int(listen.rpartition(":")[2]), host_of(listen))
    except OSError as error:
        raise FailedPrecondition(f"Cannot serve metrics on {listen}: {error}.", reason="PORT_IN_USE") from None


def count_call(method: str, code: str, side: str, seconds: float) -> None:
    if _metrics:
        _metrics["calls"].labels(method, code, side).inc()
        _metrics["seconds"].labels(method, side).observe(seconds)


def count_documents(by_stage: Mapping[str, int]) -> None:
    if _metrics:
        for stage, count in by_stage.items():
            _metrics["documents"].labels(stage).inc(count)


def add_gauges(*gauges: Gauge) -> None:
    if _metrics:
        require("prometheus_client", "Serving metrics").REGISTRY.register(_Collector(gauges))


class _Collector:
    def __init__(self, gauges: Iterable[Gauge]) -> None:
        self._gauges = gauges

    def describe(self) -> list[Any]:
        """Without this, registering would read every gauge."""
        return []

    def collect(self) -> Iterator[Any]:
        from prometheus_client.core import GaugeMetricFamily

        for gauge in self._gauges:
            family = GaugeMetricFamily(gauge.name, gauge.help, labels=gauge.labels)
            try:
                for labels, value in gauge.read():
                    family.add_metric(labels, value)
            except TocsinError:
                # Its service is down, which has its own alert. The other figures still count.
                continue
            yield family
