"""The whole: starting, the gateway's cost, and documents to stored signals."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks import data
from benchmarks.catalogue import benchmark, long_benchmark
from benchmarks.data import SENTENCE, rows, scaled, thinned
from benchmarks.figures import report
from benchmarks.installations import stack
from benchmarks.measuring import (
    measure,
    median_and_p95,
    megabytes,
    milliseconds,
    run_command,
    scratch,
    seconds,
    services,
)
from benchmarks.peers import spacy_seconds
from tests.support.commands import write_jsonl
from tocsin import Client
from tocsin.v1.common_pb2 import Document
from tocsin.v1.ner_pb2 import AnnotateRequest
from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin_common.rpc.call import TOKEN_HEADER
from tocsin_common.rpc.channel import Channel

_HEADLINES = 100_000


@benchmark
def help_() -> None:
    report("tocsin --help", statistics.median(run_command("--help").seconds for _ in range(5)), "s", at_most=0.4)


@benchmark
def up() -> None:
    started = time.perf_counter()
    with stack() as running, Client(running.gateway) as client:
        report("tocsin up: ready in", time.perf_counter() - started, "s", at_most=10)
        client.ingest(SENTENCE)
        report("its memory", megabytes(services()), "MB", at_most=1500)
        request, supervisor = AnnotateRequest(documents=[Document(**SENTENCE)]), running.supervisor
        direct = NerServiceStub(Channel(supervisor.locate, metadata=[(TOKEN_HEADER, supervisor.token)]))
        alone, through = (
            milliseconds(lambda stub=stub: stub.Annotate(request), scaled(1000, 10))[0]
            for stub in (direct, NerServiceStub(client.channel))
        )
        report("what the gateway adds to a gRPC call", through - alone, "ms", at_most=1)
        others = (SENTENCE | {"id": str(number), "text": f"{SENTENCE['text']} {number}"} for number in range(1000))
        report(
            "ingest one more document to its signal: Python",
            milliseconds(lambda: client.ingest(next(others)), 50)[0],
            "ms",
        )


@benchmark
def check() -> None:
    report("tocsin check", run_command("check").seconds, "s")


@benchmark
def prepare() -> None:
    report("tocsin prepare, with the cache filled", run_command("prepare", "gazetteer", "codes").seconds, "s")


@benchmark
def headlines() -> None:
    """From their files to stored signals. spaCy runs on one core, so its CPU time is its time by the clock."""
    stream = data.headlines(scaled(_HEADLINES, 100))
    peer = spacy_seconds([row["text"] for row in stream], one_in=40)
    with scratch() as folder, stack() as running, Client(running.gateway) as client:
        path = write_jsonl(folder / "headlines.jsonl", stream)
        usage, _ = measure(lambda: client.ingest(path))
    title = f"{len(stream):,} headlines to stored signals, through the gateway"
    report(title, len(stream) / usage.seconds, "a second", at_least=3000)
    report("the same, against spaCy's parsing", peer / usage.seconds, "times", at_least=5)
    report("the services' peak memory", usage.services_megabytes, "MB")


@benchmark
def search_during_ingest() -> None:
    stream, taken = data.headlines(scaled(_HEADLINES * 2 // 3, 100)), []
    with scratch() as folder, stack() as running, Client(running.gateway) as client, ThreadPoolExecutor(1) as pool:
        client.ingest(stream[: len(stream) // 3])
        rest = write_jsonl(folder / "rest.jsonl", stream[len(stream) // 3 :])
        ingest = pool.submit(run_command, "ingest", rest, data=running.data)
        while not ingest.done() or len(taken) < 2:
            taken.append(
                1000
                * seconds(lambda: client.search_signals("influenza", facets="*", histogram="auto", map_points=1000))
            )
            time.sleep(0.1)
        ingest.result()
    report("a search with all facets during an ingest, at p95", median_and_p95(taken)[1], "ms", at_most=300)


@long_benchmark
def ingest_reports() -> None:
    reports = data.documents(thinned(rows("who-don/reports")))
    with scratch() as folder:
        usage = run_command("ingest", write_jsonl(folder / "reports.jsonl", reports))
    report(f"ingest {len(reports):,} WHO reports: command", usage.seconds, "s")
