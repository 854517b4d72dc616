"""Literature screening: against ASReview, at 80,000 records, the stopping rule, and the routers.

`python -m benchmarks.screening [PART...]`, of the parts peer, large, stopping and routers. ASReview runs from a virtual
environment of its own, which is made with uv unless ASREVIEW names its program.
"""

import csv
import gzip
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.harness import DATA, finish, megabytes, milliseconds, report, run_command, run_process, scratch
from tocsin import Client
from tocsin_relevance.screening.features import Features
from tocsin_relevance.screening.options import Options
from tocsin_relevance.screening.simulation import simulate
from tocsin_relevance.screening.stopping import first_stop

PEER = "asreview==3.0.8"
LARGE, DECIDED = 80_000, 8000
SEEDS = 10


def rows_of(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path) as file:
        return list(map(json.loads, file))


def reviews() -> dict[str, list[dict[str, Any]]]:
    return {path.name.partition(".")[0]: rows_of(path) for path in sorted(DATA.glob("screening/*.gz"))}


def known_pair(rows: list[dict[str, Any]], seed: int) -> list[int]:
    draw = random.Random(seed)
    return [draw.choice([n for n, row in enumerate(rows) if row["included"] == flag]) for flag in (True, False)]


def peer_program(folder: Path) -> str:
    if program := os.environ.get("ASREVIEW"):
        return program
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, folder], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", folder, PEER], check=True)
    return str(shutil.which("asreview", path=folder / ("Scripts" if os.name == "nt" else "bin")))


def peer() -> None:
    """Both as whole commands, from the same two records, until the last included one is found."""
    rows = max(reviews().values(), key=len)
    known = known_pair(rows, 0)
    with scratch() as folder:
        with (file := folder / "review.csv").open("w", newline="", encoding="utf-8") as opened:
            cells = ([row["id"], row["title"], row["text"], int(row["included"])] for row in rows)
            csv.writer(opened).writerows([["id", "title", "abstract", "included"], *cells])
        theirs = run_process(peer_program(folder / "peer"), "simulate", file, "--prior-idx", *known, "--seed", 0)
        ids = ",".join(rows[place]["id"] for place in known)
        ours = run_command("simulate", "screening", file, "--label", "included", "--known", ids, "--json")
    report(f"Simulation of {len(rows):,} records: ASReview", theirs.cpu_seconds, "CPU seconds")
    report("  Tocsin", ours.cpu_seconds, "CPU seconds")
    report("  Tocsin's share", ours.cpu_seconds / theirs.cpu_seconds, "of ASReview's", at_most=0.2)


def spliced(rows: list[dict[str, Any]], count: int) -> Iterator[dict[str, str]]:
    """Invented records, each the first half of one abstract and the second of another of its class."""
    draw = random.Random(0)
    classes = [[row for row in rows if row["included"] == flag and row["text"]] for flag in (False, True)]
    for number in range(count):
        included = draw.random() < 0.025
        one, other = draw.sample(classes[included], 2)
        text = one["text"][: len(one["text"]) // 2] + other["text"][len(other["text"]) // 2 :]
        yield {"id": f"{number}-{included}", "title": f"Report {number}. {one['title']}", "text": text}


def large() -> None:
    rows = [row for review in reviews().values() for row in review]
    with scratch() as folder, Client(data=folder) as client:
        started = time.perf_counter()
        project = client.create_screening_project("large", spliced(rows, LARGE), criteria="Animal models of depression")
        report(f"Importing {project.progress.records:,} records", time.perf_counter() - started, "seconds")
        waiting = list(client.next_records("large").records)

        def step() -> None:
            client.decide_records("large", {one.number: one.document.id.endswith("True") for one in waiting})
            waiting[:] = client.next_records("large").records

        for decided in (0, DECIDED):
            for _ in range(decided // 100):
                waiting[:] = client.next_records("large", 100).records
                step()
            median, high = milliseconds(step, 60)
            report(f"  A decision and the next record, after {decided:,}: median", median, "ms")
            report("    95th percentile", high, "ms", at_most=300)
        list(client.screening_records("large", "depression", limit=1))
        report("  Memory of all the processes, after a search", megabytes(os.getpid()), "MB", at_most=2000)


def stopping() -> None:
    """How often the rule reaches 95% recall at 95% confidence: on real reviews, and with a ranking that is chance."""
    for name, rows in reviews().items():
        features = Features.of([(row["title"], row["text"]) for row in rows])
        included = np.array([row["included"] for row in rows], bool)
        play = partial(simulate, lambda built=features: built, included)
        outcomes = [play(known_pair(rows, seed), Options(seed=seed)) for seed in range(SEEDS)]
        reached = statistics.mean(one.recall_at_stop >= 0.95 for one in outcomes)
        report(f"{name}: target reached in {SEEDS} runs", 100 * reached, "%", at_least=95)
        report("  read before stopping", 100 * statistics.mean(one.stop_after for one in outcomes) / len(rows), "%")
        report("  work saved at 95% recall", 100 * statistics.mean(one.work_saved for one in outcomes), "%")
        report("  pairs in the wrong order", 100 * statistics.mean(one.loss for one in outcomes), "%")
    draw, runs = np.random.default_rng(0), 1000
    for relevant in (10, 41, 201):
        orders = (draw.permutation(np.arange(2000) < relevant) for _ in range(runs))
        found = [order[: first_stop(order, known=0, recall=0.95, confidence=0.95)].sum() for order in orders]
        reached = float(np.mean(np.array(found) >= 0.95 * relevant))
        report(f"Random order, {relevant} relevant: target reached in {runs:,} runs", 100 * reached, "%", at_least=95)


def routers() -> None:
    rows = rows_of(DATA / "abstract-domains" / "abstracts.jsonl.gz")
    examples = [({"title": row["title"], "text": row["text"]}, row["domain"]) for row in rows]
    methods = {
        "linear": {},
        "linear, no embeddings": {"embeddings": False},
        "naive-bayes": {"method": "naive-bayes"},
        "naive-bayes-single": {"method": "naive-bayes-single"},
    }
    with scratch() as folder, Client(data=folder) as client:
        for name, options in methods.items():
            for background in ("", "background"):
                chosen = [example for example in examples if background or example[1] != "background"]
                scores = client.train_router("r", chosen, background=background, **options).scores
                for measure in ("precision", "recall", "f1"):
                    report(
                        f"{name}, {'with' if background else 'no'} background: {measure}", 100 * scores[measure], "%"
                    )
            started = time.perf_counter()
            client.teach_router("r", examples[:1])
            report(f"{name}: one correction", time.perf_counter() - started, "seconds")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peer, large, stopping, routers)}
    for wanted in sys.argv[1:] or parts:
        parts[wanted]()
    finish()
