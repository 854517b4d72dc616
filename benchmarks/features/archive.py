"""What works on the stored documents and signals. The size is that of the archive, which holds real headlines."""

from functools import cache
from pathlib import Path
from typing import Any

from benchmarks import data
from benchmarks.driver import COMMAND, Job, Measured, feature, fields
from benchmarks.figures import report
from benchmarks.installations import Installation, Workshop
from benchmarks.wires import METHODS, Wire
from tocsin.backups import read_backup
from tocsin.client.ingest import PIPELINE
from tocsin.v1.signals_pb2 import Signal
from tocsin_common.rpc.messages import to_json

SERVICES = (*PIPELINE, "topics")
_STORED = {"size": 20_000, "unit": "stored headlines"}
_DAY = "2010-03-31"


@cache
def _archive(shop: Workshop, size: int) -> Installation:
    at = shop.installation()
    at.client.ingest(data.headlines(size))
    return at


@cache
def _largest_signal(at: Installation) -> Signal:
    return max(at.client.signals(), key=lambda signal: signal.documents)


def _counts(at: Installation) -> tuple[int, int]:
    status = at.client.status()
    return status.documents, status.signals


@feature(20_000, "headlines", repeatable=False)
def ingest(shop: Workshop, size: int) -> Job:
    documents, at = data.headlines(size), shop.fresh(*PIPELINE)

    def calls(wire: Wire) -> Any:
        wire.each("IngestDocuments", "documents", documents, defer_signals=True)
        return wire.call("UpdateSignals")

    return Job(
        ["ingest", shop.file(documents)], lambda client: client.ingest(documents), calls, lambda _: _counts(at), at
    )


@ingest.targets
def _(measured: Measured) -> None:
    _, small, large = (usages[COMMAND].megabytes for usages in measured.usages)
    report("ingest: memory with ten times the file", large / small, "times", at_most=1.5)


@feature(**_STORED)
def status(shop: Workshop, size: int) -> Job:
    """The command also checks every service, the sources and drift."""
    return Job(
        ["status"],
        lambda client: (client.health(), client.drift(), client.status())[-1],
        lambda wire: (wire.call("CheckServices"), wire.call("CheckDrift"), wire.call("GetIndexSummary"))[-1],
        fields("documents", "signals", "outcomes"),
        _archive(shop, size),
    )


@feature(**_STORED)
def signals(shop: Workshop, size: int) -> Job:
    """All of them, page by page."""
    return Job(
        ["signals", "--limit", 0],
        lambda client: client.signals(),
        lambda wire: [wire.field(hit, "signal") for hit in wire.pages("SearchSignals", "hits")],
        at=_archive(shop, size),
    )


@feature(**_STORED)
def signals_facets(shop: Workshop, size: int) -> Job:
    return Job(
        ["signals", "cholera OR flu", "--facets", "all", "--limit", 10],
        lambda client: client.search_signals("cholera OR flu", facets="*", facet_size=10).summary.facets,
        lambda wire: wire.field(
            wire.field(
                wire.call(
                    "SearchSignals", filter={"query": "cholera OR flu"}, summary={"facets": ["*"], "facet_size": 10}
                ),
                "summary",
            ),
            "facets",
        ),
        at=_archive(shop, size),
    )


@feature(**_STORED)
def signals_id(shop: Workshop, size: int) -> Job:
    """The largest signal, with all its stories."""
    at = _archive(shop, size)
    id = _largest_signal(at).id
    return Job(
        ["signals", "--id", id, "--stories", 0],
        lambda client: [client.signal(id), *client.stories(id)],
        lambda wire: [wire.call("GetSignal", id=id), *wire.pages("ListStories", "stories", signal_id=id)],
        lambda results: fields("id", "stories", "days")(results[:1]),
        at,
    )


@feature(**_STORED)
def documents(shop: Workshop, size: int) -> Job:
    """All of them, page by page."""
    return Job(
        ["documents", "--limit", 0],
        lambda client: client.documents(),
        lambda wire: wire.pages("SearchDocuments", "hits", highlight=True),
        at=_archive(shop, size),
    )


@feature(**_STORED)
def complete(shop: Workshop, size: int) -> Job:
    return Job(
        None,
        lambda client: client.complete("ch"),
        lambda wire: wire.field(wire.call("CompleteName", prefix="ch"), "completions"),
        at=_archive(shop, size),
    )


@feature(**_STORED)
def why(shop: Workshop, size: int) -> Job:
    id = data.SENTENCE["id"]
    return Job(
        ["why", id],
        lambda client: client.why(id),
        lambda wire: wire.field(wire.call("ExplainDocument", id=id), "explanations"),
        at=_archive(shop, size),
    )


@feature(**_STORED)
def watch(shop: Workshop, size: int) -> Job:
    return Job(
        ["watch", "--from-start", "--once"],
        lambda client: client.watch(from_start=True, follow=False),
        lambda wire: wire.stream("WatchSignals", from_start=True, stop_when_current=True),
        lambda results: [result["signal"] for result in results if "signal" in result],
        _archive(shop, size),
    )


@feature(**_STORED)
def report_(shop: Workshop, size: int) -> Job:
    return Job(
        ["report", "--day", _DAY, "--days", 31],
        lambda client: client.daily_report(_DAY, days=31),
        lambda wire: wire.call("GetDailyReport", day=_DAY, days=31),
        fields("title", "summary", "sections"),
        _archive(shop, size),
    )


@feature(**_STORED)
def download(shop: Workshop, size: int) -> Job:
    """Every document, as CSV."""
    path = shop.path(".csv")
    return Job(
        ["download", path, "--documents"],
        lambda client: client.download_results(path, documents=True),
        lambda wire: wire.save(wire.stream("DownloadResults", documents=True, format="RESULT_FORMAT_CSV"), path),
        lambda _: path.read_bytes(),
        _archive(shop, size),
    )


@feature(**_STORED)
def backtest(shop: Workshop, size: int) -> Job:
    return Job(
        ["backtest", "--sensitivity", 4],
        lambda client: client.backtest(sensitivity=4),
        lambda wire: wire.call("Backtest", policy={"sensitivity": 4}),
        at=_archive(shop, size),
    )


@feature(**_STORED)
def drift(shop: Workshop, size: int) -> Job:
    return Job(
        ["drift", "--days", 365],
        lambda client: client.drift(days=365),
        lambda wire: wire.field(wire.call("CheckDrift", days=365), "filters"),
        lambda filters: {"filters": filters},  # a small archive has none
        _archive(shop, size),
    )


@feature(**_STORED)
def export(shop: Workshop, size: int) -> Job:
    path = shop.path(".backup")
    return Job(
        ["export", path],
        lambda client: client.export_backup(path),
        lambda wire: wire.field(list(wire.stream("ExportBackup"))[-1], "summary"),
        fields("documents", "signals"),
        _archive(shop, size),
    )


@cache
def _backup(shop: Workshop, size: int) -> tuple[Path, list[Any]]:
    _archive(shop, size).client.export_backup(path := shop.path(".backup"))
    return path, list(read_backup(path))


@feature(**_STORED, repeatable=False)
def import_(shop: Workshop, size: int) -> Job:
    path, parts = _backup(shop, size)
    return Job(
        ["import", path],
        lambda client: client.import_backup(path),
        lambda wire: wire.send(METHODS["ImportBackup"], ({"part": part} for part in parts)),
        fields("documents", "signals"),
        shop.fresh("signals"),
    )


@feature(**_STORED, repeatable=False)
def delete(shop: Workshop, size: int) -> Job:
    """The older half or so."""
    return Job(
        ["delete", "--before", _DAY, "--yes"],
        lambda client: client.delete_documents(before=_DAY),
        lambda wire: wire.call("DeleteDocuments", before=_DAY),
        at=shop.fresh("signals", copy_of=_archive(shop, size)),
    )


@feature(**_STORED)
def triage(shop: Workshop, size: int) -> Job:
    at = _archive(shop, size)
    id = _largest_signal(at).id
    return Job(
        ["triage", id, "watching"],
        lambda client: client.triage(id, "watching"),
        lambda wire: wire.call("TriageSignal", id=id, status="TRIAGE_STATUS_WATCHING"),
        fields("id", "status"),
        at,
    )


@feature(**_STORED, repeatable=False)
def correct(shop: Workshop, size: int) -> Job:
    """A story of the largest signal is marked irrelevant, and restored afterwards."""
    at = _archive(shop, size)
    id = _largest_signal(at).id
    key = next(at.client.stories(id, limit=1)).first.key
    shop.passing.callback(at.client.restore_story, key)
    return Job(
        ["correct", key, "--irrelevant", "--signal", id],
        lambda client: client.correct_story(id, key, irrelevant=True),
        lambda wire: wire.call("CorrectStory", signal_id=id, document_key=key, irrelevant=True),
        at=at,
    )


@feature(**_STORED, repeatable=False)
def policy(shop: Workshop, size: int) -> Job:
    """A change, after which every signal is computed again."""
    return Job(
        ["policy", "--sensitivity", 4],
        lambda client: client.update_alert_policy(sensitivity=4),
        lambda wire: (wire.call("UpdateAlertPolicy", policy={"sensitivity": 4}), wire.call("UpdateSignals"))[0],
        at=shop.fresh("signals", copy_of=_archive(shop, size)),
    )


@feature(**_STORED, repeatable=False, slow=True)
def reprocess(shop: Workshop, size: int) -> Job:
    return Job(
        ["reprocess"],
        lambda client: client.reprocess(),
        lambda wire: wire.operate("ReprocessDocuments", {}),
        fields("documents", "failed"),
        _archive(shop, size),
    )


@feature(**_STORED, repeatable=False, slow=True)
def emerging(shop: Workshop, size: int) -> Job:
    at = _archive(shop, size)
    return Job(
        ["emerging", "--day", _DAY],
        lambda client: client.find_emerging_clusters(_DAY),
        lambda wire: wire.operate("FindEmergingClusters", {"day": _DAY}),
        lambda _: fields("documents", "clusters")([to_json(at.client.clustering("emerging"))]),
        at,
    )
