"""The headline stream on SQLite, on a search server, and after moving from each to the other. All must agree."""

from functools import partial

from benchmarks import data
from benchmarks.catalogue import long_benchmark
from benchmarks.data import rows, thinned
from benchmarks.figures import report
from benchmarks.measuring import scratch, seconds
from benchmarks.parts.search import back_end, back_ends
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


@long_benchmark
def back_ends_agree() -> None:
    headlines = data.documents(thinned(rows("headline-stream/headlines-*")))
    names, answers = back_ends(), {}
    with scratch() as folder:
        for name in names:
            with back_end(name), Client(data=folder / name) as client:
                report(f"{name}: ingest", seconds(partial(client.ingest, headlines)), "s")
                report(f"{name}: export", seconds(partial(client.export_backup, folder / f"{name}.backup")), "s")
                answers[name] = _answers(client)
                status = client.status()
        report("Documents", status.documents, "")
        report("Signals", status.signals, "")
        report("The backup", (folder / "sqlite.backup").stat().st_size / 1e6, "MB")
        for origin, name in zip(names, reversed(names), strict=True):
            with back_end(name), Client(data=folder / f"{name}-imported") as client:
                report(
                    f"{name}: import from {origin}",
                    seconds(partial(client.import_backup, folder / f"{origin}.backup")),
                    "s",
                )
                answers[f"{name}, imported from {origin}"] = _answers(client)
    expected = answers.pop("sqlite")
    for name, own in answers.items():
        differing = sum(own.get(key) != expected.get(key) for key in own.keys() | expected.keys())
        report(f"{name}: signals or counts unlike SQLite's", differing, "", at_most=0)
