"""Reports, results as files, and saved searches."""

import os
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

from tocsin.client.arguments import as_list
from tocsin.client.connection import Connection
from tocsin.client.search import search_filter
from tocsin.v1 import reports_pb2, saved_searches_pb2
from tocsin.v1.reports_pb2_grpc import ReportServiceStub
from tocsin.v1.saved_searches_pb2 import SavedSearch
from tocsin.v1.saved_searches_pb2_grpc import SavedSearchServiceStub
from tocsin.v1.search_pb2 import SearchFilter
from tocsin_common.errors import InvalidArgument
from tocsin_common.files import atomic_write
from tocsin_common.paging import paged

_FORMATS = {
    ".csv": reports_pb2.RESULT_FORMAT_CSV,
    ".xlsx": reports_pb2.RESULT_FORMAT_XLSX,
    ".geojson": reports_pb2.RESULT_FORMAT_GEOJSON,
}


class ReportMethods(Connection):
    def daily_report(self, day: str | date = "", *, days: int = 1) -> reports_pb2.DailyReport:
        """The signals that alerted or were triaged in the `days` up to `day`, by this machine's clock."""
        offset = (datetime.now().astimezone().utcoffset() or timedelta()) // timedelta(minutes=1)
        request = reports_pb2.GetDailyReportRequest(day=str(day), days=days, utc_offset_minutes=offset)
        return ReportServiceStub(self.channel).GetDailyReport(request)

    def download_results(
        self,
        path: str | os.PathLike[str],
        query: str | SearchFilter = "",
        *,
        documents: bool = False,
        order_by: str = "",
        **filters: Any,
    ) -> None:
        """Write all the signals, or documents, that a search finds to a .csv, .xlsx or .geojson file."""
        if (format := _FORMATS.get(Path(path).suffix.lower())) is None:
            raise InvalidArgument(f"The file's name must end in one of {', '.join(_FORMATS)}.")
        request = reports_pb2.DownloadResultsRequest(
            filter=search_filter(query, **filters), order_by=order_by, documents=documents, format=format
        )
        with atomic_write(Path(path)) as file:
            file.writelines(piece.content for piece in ReportServiceStub(self.channel).DownloadResults(request))

    def save_search(
        self,
        name: str,
        query: str | SearchFilter = "",
        *,
        webhook: str = "",
        emails: str | Iterable[str] = (),
        **filters: Any,
    ) -> SavedSearch:
        """Keep a search, and have its new alerts sent on. Only this result holds the webhook's secret."""
        search = SavedSearch(
            name=name, filter=search_filter(query, **filters), webhook_url=webhook, emails=as_list(emails)
        )
        return self._saved.CreateSavedSearch(saved_searches_pb2.CreateSavedSearchRequest(search=search))

    def saved_searches(self) -> list[SavedSearch]:
        return list(paged(self._saved.ListSavedSearches, saved_searches_pb2.ListSavedSearchesRequest(), "searches"))

    def delete_saved_search(self, name: str) -> None:
        self._saved.DeleteSavedSearch(saved_searches_pb2.DeleteSavedSearchRequest(name=name))

    def test_saved_search(self, name: str) -> int:
        """Send a test message to each receiver, and return how many there are."""
        return self._saved.TestSavedSearch(saved_searches_pb2.TestSavedSearchRequest(name=name)).delivered

    @property
    def _saved(self) -> SavedSearchServiceStub:
        return SavedSearchServiceStub(self.channel)
