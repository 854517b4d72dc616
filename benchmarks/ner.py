"""The ner service: speed beside spaCy, latency, memory, and growth on hostile documents."""

import gc
import gzip
import json
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path

import httpx

from benchmarks.harness import DATA, cpu_seconds, finish, milliseconds, report, run_command, scratch, stack
from tocsin import Client
from tocsin_ner.annotator import Annotator, Text
from tocsin_ner.messages import to_message

REPORTS = DATA / "who-don" / "reports.jsonl.gz"
HEADLINES = DATA / "headline-stream" / "headlines-2009.jsonl.gz"
SENTENCE = "Kenya has reported 61 cases of cholera and 4 deaths in Mombasa since 3 March."
SPACY_SAMPLE = 25
"""spaCy reads one report in this many, and its loading is not counted."""
HOSTILE = {
    "digits": "1234567890",
    "numbers": "4 120 ",
    "capitals": "CHOLERA KILLS 40 IN ZAMBIA ",
    "one word": "A",
    "one endless sentence": "12 cases of cholera in Peru and no measles in Chad on 3 May, ",
    "sentences": "Flu kills 3 in Peru. ",
    "brackets": "H5N1 (",
    "white space": " \n\t. ",
}


def rows(path: Path) -> list[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def beside_spacy() -> None:
    import spacy

    reports = rows(REPORTS)
    sample = [row["text"] for row in reports[::SPACY_SAMPLE]]
    pipeline = spacy.load("en_core_web_sm")
    peer = sum(map(len, sample)) / cpu_seconds(lambda: list(pipeline.pipe(sample, batch_size=8)))
    usage = run_command("annotate", REPORTS, "--json")
    speed = sum(len(row["text"]) + len(row["title"] or "") for row in reports) / usage.cpu_seconds
    report("spaCy en_core_web_sm on WHO reports", peer, "characters/CPU s")
    report("tocsin annotate on WHO reports, whole process", speed, "characters/CPU s")
    report("  as a multiple of spaCy", speed / peer, "times", at_least=15)
    report("  memory of the command and the service", usage.peak_megabytes, "MB", at_most=600)


def one_document() -> None:
    with scratch() as folder:
        file = folder / "one.jsonl"
        file.write_text(json.dumps({"id": "1", "text": SENTENCE}), encoding="utf-8")
        run_command("annotate", file, "--json")
        report("One document through the command line", run_command("annotate", file, "--json").seconds, "s", at_most=2)


def latency() -> None:
    with stack() as running, Client(running.gateway) as client, httpx.Client() as http:
        median, _ = milliseconds(lambda: client.annotate(SENTENCE))
        report("One sentence through the gateway's gRPC, median", median, "ms", at_most=5)
        address = f"{running.console}/tocsin.v1.NerService/Annotate"
        median, _ = milliseconds(
            lambda: http.post(address, json={"documents": [{"text": SENTENCE}]}).raise_for_status()
        )
        report("One sentence through HTTP, median", median, "ms")


def headlines() -> None:
    annotator = Annotator.load()
    stream = [Text(row["text"], "", date.fromisoformat(row["published"])) for row in islice(rows(HEADLINES), 20_000)]

    def annotate() -> None:
        for first in range(0, len(stream), 500):
            for result in annotator.annotate_all(stream[first : first + 500], only_with_condition=True):
                to_message(result)

    annotator.annotate(SENTENCE)
    gc.freeze()  # as a service does
    gc.set_threshold(50_000)
    report("Headlines as ingest sends them, in process", len(stream) / cpu_seconds(annotate), "headlines/CPU s")


def growth() -> None:
    annotator = Annotator.load()
    for name, unit in HOSTILE.items():
        texts = [f"The flu of the year: {unit * (size // len(unit))}" for size in (250_000, 1_000_000)]
        small, large = (cpu_seconds(partial(annotator.annotate, text)) for text in texts)
        report(f"1 MB of {name} ({large:.1f} CPU s), against 250 kB", large / max(small, 0.01), "times", at_most=7)


if __name__ == "__main__":
    one_document()
    beside_spacy()
    latency()
    headlines()
    growth()
    finish()
