"""The ingest service."""

from tocsin_common.runtime import Runtime
from tocsin_common.service import Service
from tocsin_ingest.pipeline import Pipeline
from tocsin_ingest.servicer import IngestServicer
from tocsin_ingest.sources.servicer import TICK_SECONDS, SourceServicer


def build(runtime: Runtime) -> dict[str, object]:
    pipeline = Pipeline(runtime.channel)
    sources = SourceServicer(runtime, pipeline)
    runtime.every(TICK_SECONDS, "poll-sources", sources.start_due_polls)
    return {"tocsin.v1.IngestService": IngestServicer(pipeline, runtime.operations), "tocsin.v1.SourceService": sources}


SERVICE = Service(build, jobs={"reprocess": "tocsin_ingest.reprocess:reprocess"})
