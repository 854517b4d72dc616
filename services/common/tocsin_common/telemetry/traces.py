"""OpenTelemetry traces: a span for each call served, joined across services by the W3C `traceparent` header."""

import os
from collections.abc import Callable
from typing import Any

from tocsin_common.extras import require
from tocsin_common.rpc.call import TRACE_HEADER, Call

_tracer: Any = None


def start_tracing(service: str) -> Callable[[], object]:
    """Export spans, if the standard variables name an OTLP endpoint. Returns what flushes and stops it."""
    global _tracer
    if not (os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT") or os.environ.get("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")):
        return lambda: None
    exporter = require("opentelemetry.exporter.otlp.proto.http.trace_exporter", "Tracing").OTLPSpanExporter()
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    provider = TracerProvider(resource=Resource.create({"service.name": f"tocsin-{service}"}))
    provider.add_span_processor(BatchSpanProcessor(exporter))
    _tracer = provider.get_tracer("tocsin")
    return provider.shutdown


def open_span(name: str, call: Call) -> Callable[[str], None]:
    """Begin a span below the caller's, and make it the parent of this call's own. Returns what ends it with a code."""
    if _tracer is None:
        return lambda code: None
    from opentelemetry import trace
    from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

    propagator, headers = TraceContextTextMapPropagator(), {TRACE_HEADER: call.trace}
    attributes = {"rpc.system": "grpc", "tocsin.request_id": call.request_id}
    span = _tracer.start_span(name, propagator.extract(headers), trace.SpanKind.SERVER, attributes)
    propagator.inject(headers, trace.set_span_in_context(span))
    call.trace = headers[TRACE_HEADER]

    def end(code: str) -> None:
        if code != "OK":
            span.set_status(trace.StatusCode.ERROR, code)
        span.end()

    return end
