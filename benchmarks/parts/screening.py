"""Literature screening: against ASReview, and among 80,000 records.

ASReview runs from a virtual environment of its own, which is made with uv unless ASREVIEW names its program.
"""

import csv
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks import data
from benchmarks.catalogue import benchmark, long_benchmark
from benchmarks.data import Row, rows, scaled, thinned
from benchmarks.figures import report
from benchmarks.installations import embedded
from benchmarks.measuring import measure, megabytes, milliseconds, run_command, run_process, scratch, services

PEER = "asreview==3.0.8"


def known_pair(review: list[Row], seed: int) -> list[int]:
    draw = random.Random(seed)
    return [draw.choice([n for n, row in enumerate(review) if row["included"] == flag]) for flag in (True, False)]


def peer_program(folder: Path) -> str:
    if program := os.environ.get("ASREVIEW"):
        return program
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, folder], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", folder, PEER], check=True)
    return str(shutil.which("asreview", path=folder / ("Scripts" if os.name == "nt" else "bin")))


@benchmark
def asreview() -> None:
    """Both as whole commands, from the same two records, until the last included one is found."""
    review = thinned(rows("screening/animal-depression"))
    known = known_pair(review, 0)
    with scratch() as folder:
        with (file := folder / "review.csv").open("w", newline="", encoding="utf-8") as opened:
            cells = ([row["id"], row["title"], row["text"], int(row["included"])] for row in review)
            csv.writer(opened).writerows([["id", "title", "abstract", "included"], *cells])
        program = peer_program(folder / "peer")
        run_process(program, "simulate", "--help")  # so that its modules are compiled
        theirs = run_process(program, "simulate", file, "--prior-idx", *known, "--seed", 0)
        ids = ",".join(review[place]["id"] for place in known)
        ours = run_command("simulate", "screening", file, "--label", "included", "--known", ids, "--json")
    report(f"simulate the screening of {len(review):,} records: command", ours.cpu_seconds, "CPU s")
    report("the same, as a share of ASReview's", ours.cpu_seconds / theirs.cpu_seconds, "", at_most=0.2)


@long_benchmark
def screening_large() -> None:
    citations, decided = data.sample(rows("screening/*"), scaled(80_000, 1000), "included"), scaled(8000, 100)
    # Spliced records that share a title would be taken for duplicates.
    documents = (
        data.document(row) | {"title": f"Report {n}. {row.get('title', '')}"} for n, row in enumerate(citations)
    )
    included = {row["id"]: row["label"] for row in citations}
    with embedded() as client:
        usage, project = measure(
            lambda: client.create_screening_project("large", documents, criteria="Animal models of depression")
        )
        report(f"import {project.progress.records:,} citations", usage.seconds, "s")
        report("its peak memory", usage.services_megabytes, "MB", at_most=2000)
        waiting = list(client.next_records("large").records)

        def step(count: int = 1) -> None:
            client.decide_records("large", {one.number: included[one.document.id] for one in waiting})
            waiting[:] = client.next_records("large", count).records

        report("a decision and the next record among them, at p95", milliseconds(step, 60)[1], "ms", at_most=300)
        for _ in range(decided // 100):
            step(100)
        report(f"the same after {decided:,} decisions", milliseconds(step, 60)[1], "ms", at_most=300)
        list(client.screening_records("large", "depression", limit=1))
        report("the services' memory after a search of them", megabytes(services()), "MB", at_most=2000)
