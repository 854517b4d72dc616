"""The file readers: speed beside a plain loop over the standard library, and memory as a file grows."""

import csv
import json
from collections import deque
from pathlib import Path

import openpyxl

from benchmarks import data
from benchmarks.catalogue import benchmark
from benchmarks.data import Row, scaled
from benchmarks.figures import report
from benchmarks.measuring import cpu_seconds, run_command, scratch
from tocsin.readers import read_documents, read_rows

COLUMNS = ["id", "published", "text"]


def write(path: Path, rows: list[Row]) -> Path:
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for cells in [COLUMNS, *(list(row.values()) for row in rows)]:
            sheet.append(cells)
        book.save(path)
        return path
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerows([COLUMNS, *(row.values() for row in rows)])
        elif path.suffix == ".json":
            json.dump(rows, file)
        elif path.suffix == ".ris":
            file.writelines(
                "TY  - JOUR\nID  - {id}\nDA  - {published}\nTI  - {text}\nER  - \n".format(**row) for row in rows
            )
        else:
            file.writelines(json.dumps(row) + "\n" for row in rows)
    return path


def speed(path: Path, count: int, at_least: float | None = None) -> None:
    taken = cpu_seconds(lambda: deque(read_documents(path), 0))
    report(f"read headlines from {path.suffix}", count / taken, "a CPU second", at_least=at_least)


@benchmark
def readers() -> None:
    count = scaled(100_000, 10)
    headlines = [{name: row[name] for name in COLUMNS} for row in data.headlines(count)]
    with scratch() as folder:
        lines = write(folder / "a.jsonl", headlines)
        speed(lines, count, at_least=100_000)
        ours = cpu_seconds(lambda: deque(read_rows(lines), 0))
        with lines.open(encoding="utf-8") as file:
            plain = cpu_seconds(lambda: deque(map(json.loads, file), 0))
        report("its raw rows, against json.loads on each line", plain / ours, "times", at_least=1)
        for name, part in (("a.csv", count), ("a.json", count), ("a.ris", count // 5), ("a.xlsx", count // 10)):
            speed(write(folder / name, headlines[:part]), part)
        small, large = (
            run_command("preview", write(folder / "b.jsonl", headlines[: count // 2] * times), "--json").megabytes
            for times in (1, 10)
        )
    report(f"preview {5 * count:,} rows: peak memory", large, "MB")
    report("against a tenth of them", large / small, "times", at_most=1.25)
