"""The signals service: the index, stories, alerts, triage, search and detectors."""

from tocsin.v1.ner_pb2_grpc import NerServiceStub
from tocsin_common.deletions import Deletions
from tocsin_common.runtime import Runtime
from tocsin_common.service import Service
from tocsin_common.settings import load_settings
from tocsin_signals.archive import ArchiveServicer
from tocsin_signals.detector_servicer import DetectorServicer
from tocsin_signals.engine import Engine
from tocsin_signals.index.interface import Index
from tocsin_signals.index.sqlite import SqliteIndex
from tocsin_signals.notify.servicer import NOTIFY_SECONDS, SavedSearchServicer
from tocsin_signals.reporting.servicer import ReportServicer
from tocsin_signals.search.plan import Searcher
from tocsin_signals.search.servicer import SearchServicer
from tocsin_signals.search.sqlite import SqliteSearcher
from tocsin_signals.search.vocabulary import Vocabulary
from tocsin_signals.servicer import SWEEP_SECONDS, SignalServicer
from tocsin_signals.store import DocumentStore

_UNFINISHED_DELETION_SECONDS = 300


def open_index(runtime: Runtime) -> tuple[Index, Searcher]:
    """On the search server that TOCSIN_INDEX names, or else in the data folder."""
    if runtime.settings.index:
        from tocsin_common.search_server import SearchServer, ServerSettings
        from tocsin_signals.index.server import ServerIndex

        on_server = ServerIndex(SearchServer(runtime.settings.index, load_settings(ServerSettings)))
        runtime.on_close(on_server.close)
        return on_server, on_server.searcher
    embedded = SqliteIndex(runtime.settings.make_data_folder() / "index.sqlite")
    runtime.on_close(embedded.close)
    return embedded, SqliteSearcher(embedded.reading)


def build(runtime: Runtime) -> dict[str, object]:
    index, searcher = open_index(runtime)
    store, ner = DocumentStore(index), NerServiceStub(runtime.channel)
    engine = Engine(index, runtime.records, runtime.leases, swept=runtime.settings.background)
    signals = SignalServicer(index, store, engine, runtime.records, ner)
    runtime.every(SWEEP_SECONDS, "signals-sweep", signals.sweep)
    search = SearchServicer(index, searcher, Vocabulary(ner), engine.catch_up)
    saved = SavedSearchServicer(runtime.records, search, runtime.settings)
    runtime.every(NOTIFY_SECONDS, "notifications", lambda: saved.notify(index.latest_version()))
    archive = ArchiveServicer(index, store, engine, Deletions(runtime))
    runtime.every(_UNFINISHED_DELETION_SECONDS, "finish-deletions", archive.finish_deletions)
    return {
        "tocsin.v1.ArchiveService": archive,
        "tocsin.v1.DetectorService": DetectorServicer(),
        "tocsin.v1.ReportService": ReportServicer(index, search, runtime.records, runtime.settings),
        "tocsin.v1.SavedSearchService": saved,
        "tocsin.v1.SearchService": search,
        "tocsin.v1.SignalService": signals,
    }


SERVICE = Service(build)
