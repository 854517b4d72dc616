"""The ingest service."""

from tocsin_common.runtime import Runtime
from tocsin_common.service import Service
from tocsin_ingest.pipeline import Pipeline
from tocsin_ingest.servicer import IngestServicer


def build(runtime: Runtime) -> dict[str, object]:
    pipeline = Pipeline(runtime.channel)
    return {"tocsin.v1.IngestService": IngestServicer(pipeline, runtime.operations)}


SERVICE = Service(build, jobs={"reprocess": "tocsin_ingest.reprocess:reprocess"})
