"""The headline stream on SQLite, on a search server, and after moving from each to the other. All must agree."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks import harness
from benchmarks.search import back_end, has_server
from tocsin import Client

_QUERIES = ("", "bird flu", '"health officials" -china', "killing OR spreads", "DRC")
_SUMMARY = {"facets": "*", "facet_size": 10_000, "histogram": "month", "map_points": 10_000, "today": "2009-06-01"}


def _answers(client: Client) -> dict[str, object]:
    """Every signal, less the times of its making, and all counts for a few queries. Ids depend on the batches."""
    answers: dict[str, object] = {}
    for signal in client.signals():
        for field in ("id", "etag", "create_time", "update_time"):
            signal.ClearField(field)
        for alert in signal.alerts:
            alert.ClearField("raise_time")
        answers[f"{signal.title} from {signal.first_day}"] = signal
    for query in _QUERIES:
        for name, search in (("signals", client.search_signals), ("documents", client.search_documents)):
            found = search(query, **_SUMMARY)
            answers[f"{name} {query}"] = found.total, found.summary
    return answers


def _timed(name: str, work: Callable[[], object]) -> None:
    started = time.perf_counter()
    work()
    harness.report(name, time.perf_counter() - started, "s")


def _ingest(client: Client, files: list[Path]) -> None:
    for file in files:
        client.ingest(file)


def main() -> None:
    files = sorted((harness.DATA / "headline-stream").glob("headlines-*"))
    names, answers = ["sqlite", *["server"] * has_server()], {}
    with harness.scratch() as folder:
        for name in names:
            with back_end(name), Client(data=folder / name) as client:
                _timed(f"{name}: ingest", partial(_ingest, client, files))
                _timed(f"{name}: export", partial(client.export_backup, folder / f"{name}.backup"))
                answers[name] = _answers(client)
                status = client.status()
        harness.report("Documents", status.documents, "")
        harness.report("Signals", status.signals, "")
        harness.report("The backup", (folder / "sqlite.backup").stat().st_size / 1e6, "MB")
        for origin, name in zip(names, reversed(names), strict=True):
            with back_end(name), Client(data=folder / f"{name}-imported") as client:
                _timed(f"{name}: import from {origin}", partial(client.import_backup, folder / f"{origin}.backup"))
                answers[f"{name}, imported from {origin}"] = _answers(client)
    expected = answers.pop("sqlite")
    for name, own in answers.items():
        differing = sum(own.get(key) != expected.get(key) for key in own.keys() | expected.keys())
        harness.report(f"{name}: signals or counts unlike SQLite's", differing, "", at_most=0)
    harness.finish()


if __name__ == "__main__":
    main()
