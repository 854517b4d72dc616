"""The whole: starting, the gateway's cost, and documents to stored signals."""

import os
import statistics
import threading
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import httpx
import msgspec

from benchmarks import harness
from benchmarks.harness import DATA, milliseconds, report
from tocsin import Client
from tocsin.readers import read_documents
from tocsin.v1.common_pb2 import Document
from tocsin.v1.ner_pb2 import AnnotateRequest
from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin_common.rpc.call import TOKEN_HEADER
from tocsin_common.rpc.channel import Channel
from tocsin_common.rpc.messages import to_json

SENTENCE = "Cholera has killed 4 people in Lusaka, Zambia."


def headlines() -> Iterator[Document]:
    return (document for document, _ in read_documents(sorted(DATA.glob("headline-stream/headlines-*"))))


def spacy_rate() -> float:
    import spacy

    parse, texts = spacy.load("en_core_web_sm"), [document.text for document in islice(headlines(), 0, None, 25)]
    started = time.perf_counter()
    for _ in parse.pipe(texts, batch_size=256):
        pass
    return len(texts) / (time.perf_counter() - started)


def starting_and_forwarding() -> None:
    report(
        "tocsin --help", statistics.median(harness.run_command("--help").seconds for _ in range(5)), "s", at_most=0.4
    )
    started = time.perf_counter()
    with harness.stack() as stack, Client(stack.gateway) as client, httpx.Client(trust_env=False) as http:
        report("up: ready", time.perf_counter() - started, "s", at_most=10)
        client.ingest({"text": SENTENCE, "published": "2024-03-04"})
        report("up: memory", sum(map(harness.megabytes, stack.supervisor.process_ids().values())), "MB", at_most=1500)
        request = AnnotateRequest(documents=[Document(text=SENTENCE)])
        direct = NerServiceStub(Channel(stack.supervisor.locate, metadata=[(TOKEN_HEADER, stack.supervisor.token)]))
        forwarded = NerServiceStub(client.channel)
        alone, through = (
            milliseconds(lambda stub=stub: stub.Annotate(request), 2000)[0] for stub in (direct, forwarded)
        )
        report("annotate one sentence: gRPC through the gateway", through, "ms")
        report("of which the gateway", through - alone, "ms", at_most=1)
        url, body = f"{stack.console}/tocsin.v1.NerService/Annotate", to_json(request)
        report(
            "annotate one sentence: HTTP",
            milliseconds(lambda: http.post(url, json=body).raise_for_status(), 500)[0],
            "ms",
        )
        numbers = iter(range(1000))
        one = milliseconds(
            lambda: client.ingest({"text": f"{SENTENCE} {next(numbers)}", "published": "2024-03-04"}), 50
        )
        report("ingest one document to its signal: Python", one[0], "ms")


def through_the_gateway() -> None:
    peer = spacy_rate()
    report("spaCy parses headlines", peer, "a second")
    with harness.stack() as stack, Client(stack.gateway) as client:
        started = time.perf_counter()
        rate = client.ingest(headlines()).accepted / (time.perf_counter() - started)
    report("headlines to stored signals: Python, through the gateway", rate, "a second", at_least=3000)
    report("against spaCy", rate / peer, "times", at_least=5)

    with harness.stack() as stack, Client(stack.gateway) as client:
        client.ingest(islice(headlines(), 30_000))
        ingest = threading.Thread(
            target=harness.run_command,
            args=("ingest", *sorted(DATA.glob("headline-stream/headlines-*"))[3:]),
            kwargs={"data": stack.data},
        )
        ingest.start()
        taken = []
        while ingest.is_alive():
            started = time.perf_counter()
            client.search_signals("influenza", facets="*", histogram="auto", map_points=1000)
            taken.append((time.perf_counter() - started) * 1000)
            time.sleep(0.1)
    report("search during an ingest, 95th percentile", statistics.quantiles(taken, n=20)[-1], "ms", at_most=300)


def write_stream(path: Path, count: int) -> Path:
    with path.open("wb") as file:
        for document in islice(headlines(), count):
            file.write(msgspec.json.encode({"text": document.text, "published": document.published}) + b"\n")
    return path


def as_a_command() -> None:
    with harness.scratch() as folder:
        report(
            "ingest one headline: command",
            harness.run_command("ingest", write_stream(folder / "one.jsonl", 1)).seconds,
            "s",
        )
        small, large = (
            harness.run_command("ingest", write_stream(folder / "many.jsonl", n)) for n in (10_000, 100_000)
        )
    report("ingest 100,000 headlines: command", large.seconds, "s")
    report("peak memory of all its processes", large.peak_megabytes, "MB")
    report("against a tenth of the file", large.peak_megabytes / small.peak_megabytes, "times", at_most=1.5)
    report(
        "ingest 1,770 WHO reports: command",
        harness.run_command("ingest", DATA / "who-don/reports.jsonl.gz").seconds,
        "s",
    )


if __name__ == "__main__":
    print(f"{os.cpu_count()} cores")
    starting_and_forwarding()
    through_the_gateway()
    as_a_command()
    harness.finish()
