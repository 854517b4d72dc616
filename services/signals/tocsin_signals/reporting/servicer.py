"""ReportService."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone
from typing import Any

from tocsin.v1 import reports_pb2 as pb
from tocsin.v1 import search_pb2
from tocsin.v1.signals_pb2 import Signal
from tocsin_common.documents import day_of
from tocsin_common.errors import InvalidArgument, NotFound
from tocsin_common.paging import paged
from tocsin_common.records import Records
from tocsin_common.rpc.call import Call
from tocsin_common.settings import Settings
from tocsin_signals.index.interface import Index
from tocsin_signals.reporting import render, results
from tocsin_signals.reporting.daily import Period, daily_report
from tocsin_signals.reporting.triage_days import TriageDays
from tocsin_signals.reporting.wording import NEWS_DAYS
from tocsin_signals.search.servicer import SearchServicer
from tocsin_signals.state import find_signal, read_state

MAX_ROWS = 1_000_000
MAX_DAYS = 31
_MAX_OFFSET_MINUTES = 18 * 60
_PIECE_BYTES = 2**20


class ReportServicer:
    def __init__(self, index: Index, search: SearchServicer, records: Records, settings: Settings) -> None:
        self._index, self._search, self._settings = index, search, settings
        self._triaged = TriageDays(records)

    def GetDailyReport(self, request: pb.GetDailyReportRequest, call: Call) -> pb.DailyReport:
        period = _period(request)
        days = period.widened(NEWS_DAYS + 1)
        alerted = search_pb2.SearchSignalsRequest(filter={"alerted_since": str(days[0]), "until": str(days[-1])})
        ids = {hit.signal.id for hit in paged(lambda page: self._search.SearchSignals(page, call), alerted, "hits")}
        ids.update(*map(self._triaged.signal_ids, period.widened(1)))
        signals: dict[str, Signal] = {}
        for signal_id in ids:
            call.check()
            with suppress(NotFound):
                row = find_signal(self._index, signal_id)
                signals[row.id] = row.message
                row.message.history.extend(entry.message() for entry in read_state(row).history)
        settings = self._settings
        report = daily_report(signals.values(), period, console=settings.console_url, notice=settings.notice)
        report.html, report.markdown = render.as_html(report), render.as_markdown(report)
        return report

    def DownloadResults(self, request: pb.DownloadResultsRequest, call: Call) -> Iterator[pb.DownloadResultsResponse]:
        if request.format not in pb.ResultFormat.values():
            raise InvalidArgument(f"{request.format} is not a format.", field="format")
        kinds: dict[bool, tuple[Callable[..., Any], Any, Any, Callable[[Any], results.Row]]] = {
            False: (
                self._search.SearchSignals,
                search_pb2.SearchSignalsRequest,
                search_pb2.SignalHit,
                results.signal_row,
            ),
            True: (
                self._search.SearchDocuments,
                search_pb2.SearchDocumentsRequest,
                search_pb2.DocumentHit,
                results.document_row,
            ),
        }
        search, request_type, hit_type, as_row = kinds[request.documents]

        def page_of(asked: Any) -> Any:
            call.check()
            if (page := search(asked, call)).total > MAX_ROWS:
                message = f"The search finds {page.total:,} results, and a file holds {MAX_ROWS:,}. Narrow it."
                raise InvalidArgument(message, reason="TOO_MANY_RESULTS", field="filter")
            return page

        hits = paged(page_of, request_type(filter=request.filter, order_by=request.order_by), "hits")
        with tempfile.TemporaryFile() as file:
            results.write_rows(file, list(as_row(hit_type())), map(as_row, hits), request.format)
            file.seek(0)
            while piece := file.read(_PIECE_BYTES):
                yield pb.DownloadResultsResponse(content=piece)


def _period(request: pb.GetDailyReportRequest) -> Period:
    if not 0 <= request.days <= MAX_DAYS:
        raise InvalidArgument(f"A report covers 1 to {MAX_DAYS} days.", field="days")
    if abs(request.utc_offset_minutes) > _MAX_OFFSET_MINUTES:
        raise InvalidArgument("No time zone is that far from UTC.", field="utc_offset_minutes")
    zone = timezone(timedelta(minutes=request.utc_offset_minutes))
    last = day_of(request.day, "day") or datetime.now(zone).date()
    if not date(1000, 1, 1) < last < date(9000, 1, 1):
        raise InvalidArgument(f"There can be no report of {last}.", field="day")
    return Period(last - timedelta(max(request.days, 1) - 1), last, zone)
