"""The file readers: speed beside a plain loop over the standard library, and memory as a file grows."""

import csv
import gzip
import json
from collections import deque
from itertools import cycle, islice
from pathlib import Path

import openpyxl

from benchmarks.harness import DATA, cpu_seconds, finish, report, run_command, scratch
from tocsin.readers import read_documents, read_rows

ROWS = 100_000
COLUMNS = ["id", "published", "text"]


def headlines(count: int) -> list[dict[str, str]]:
    with gzip.open(DATA / "headline-stream" / "headlines-2009.jsonl.gz") as lines:
        rows = [json.loads(line) for line in lines]
    return [{name: row[name] for name in COLUMNS} for row in islice(cycle(rows), count)]


def write(path: Path, rows: list[dict[str, str]]) -> Path:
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
    seconds = cpu_seconds(lambda: deque(read_documents(path), 0))
    report(f"{path.suffix}: documents", count / seconds, "a CPU second", at_least=at_least)


def main() -> None:
    rows = headlines(ROWS)
    with scratch() as folder:
        lines = write(folder / "a.jsonl", rows)
        speed(lines, ROWS, at_least=100_000)
        ours = cpu_seconds(lambda: deque(read_rows(lines), 0))
        with lines.open(encoding="utf-8") as file:
            plain = cpu_seconds(lambda: deque(map(json.loads, file), 0))
        report(".jsonl: rows, against json.loads on each line", plain / ours, "times as fast", at_least=1)
        for name, count in (("a.csv", ROWS), ("a.json", ROWS), ("a.ris", ROWS // 5), ("a.xlsx", ROWS // 10)):
            speed(write(folder / name, rows[:count]), count)
        small, large = (
            run_command("preview", write(folder / "b.jsonl", rows * times), "--json").peak_megabytes for times in (1, 8)
        )
        report("preview: peak memory for 800,000 rows", large, "MB")
        report("preview: that, against 100,000 rows", large / small, "times", at_most=1.25)
    finish()


if __name__ == "__main__":
    main()
