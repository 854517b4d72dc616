"""SavedSearchService."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from tocsin.v1 import saved_searches_pb2 as pb
from tocsin.v1.search_pb2 import SearchFilter, SearchSignalsRequest
from tocsin.v1.signals_pb2 import Signal
from tocsin_common.errors import FailedPrecondition, InvalidArgument, ResourceExhausted, TocsinError
from tocsin_common.names import check_name, new_id
from tocsin_common.paging import paged
from tocsin_common.records import Records, Table
from tocsin_common.rpc.call import Call
from tocsin_common.settings import Settings, load_settings
from tocsin_signals.notify.courier import Courier, receivers
from tocsin_signals.notify.mail import Mailer, MailSettings, check_address
from tocsin_signals.notify.outbox import Outbox
from tocsin_signals.search.servicer import SearchServicer

NOTIFY_SECONDS = 5
MAX_SEARCHES = 1000
MAX_EMAILS = 20
MAX_FILTER_BYTES = 50_000  # so that a page of searches fits in an answer


class SavedSearchServicer:
    def __init__(self, records: Records, search: SearchServicer, settings: Settings) -> None:
        courier = Courier(Mailer(load_settings(MailSettings)))
        self._table = Table(records, "saved-search", pb.SavedSearch)
        self._search, self._courier, self._notice = search, courier, settings.notice
        self._outbox = Outbox(records, self._find, courier, settings)
        self._collected_at: object = None

    def notify(self, version: object) -> None:
        """Look for new alerts, unless the index is at the same `version` as last time, and deliver what is due."""
        searches = [search for search in self._table.values() if receivers(search)]
        try:
            if version != self._collected_at:
                for search in searches:
                    self._outbox.collect(search)
                self._collected_at = version
        finally:  # looking may need ner, and what is already queued does not
            self._outbox.deliver(searches)

    def CreateSavedSearch(self, request: pb.CreateSavedSearchRequest, call: Call) -> pb.SavedSearch:
        given = request.search
        if given.filter.ByteSize() > MAX_FILTER_BYTES:
            raise InvalidArgument(f"A saved filter may take {MAX_FILTER_BYTES:,} bytes.", field="search.filter")
        search = pb.SavedSearch(
            name=check_name(given.name, "search.name"),
            filter=given.filter,
            webhook_url=given.webhook_url.strip(),
            emails=dict.fromkeys(address.strip() for address in given.emails),
            creator=call.user,
        )
        search.filter.alerted_since = search.filter.today = ""
        self._check_emails(search)
        if search.webhook_url:
            search.webhook_secret = _secret_for(search.webhook_url)
        if self._table.count() >= MAX_SEARCHES:
            raise ResourceExhausted(f"There are {MAX_SEARCHES:,} saved searches already.", reason="TOO_MANY_SEARCHES")
        self._search.SearchSignals(SearchSignalsRequest(filter=search.filter, page_size=1), call)
        search.create_time.GetCurrentTime()
        self._table.create(search.name, search)
        return _with_host_only(search)

    def ListSavedSearches(self, request: pb.ListSavedSearchesRequest, call: Call) -> pb.ListSavedSearchesResponse:
        searches, token = self._table.page(request)
        for search in searches:
            search.waiting, search.problem = self._outbox.state(search)
            search.webhook_secret = ""
        return pb.ListSavedSearchesResponse(searches=map(_with_host_only, searches), next_page_token=token)

    def DeleteSavedSearch(self, request: pb.DeleteSavedSearchRequest, call: Call) -> pb.DeleteSavedSearchResponse:
        search = self._table.get(request.name)
        self._table.delete(request.name)
        self._outbox.forget(search)
        return pb.DeleteSavedSearchResponse()

    def TestSavedSearch(self, request: pb.TestSavedSearchRequest, call: Call) -> pb.TestSavedSearchResponse:
        search = self._table.get(request.name)
        notification = pb.Notification(type="test", search=search.name, notice=self._notice)
        for receiver in receivers(search):
            try:
                self._courier.send(search, receiver, new_id(), notification)
            except TocsinError as error:
                raise FailedPrecondition(f"{receiver}: {error.message}", reason=error.reason) from None
        return pb.TestSavedSearchResponse(delivered=len(receivers(search)))

    def _check_emails(self, search: pb.SavedSearch) -> None:
        if len(search.emails) > MAX_EMAILS:
            raise InvalidArgument(f"A search can write to {MAX_EMAILS} addresses.", field="search.emails")
        for address in search.emails:
            check_address(address)
            self._courier.mailer.check_ready()

    def _find(self, wanted: SearchFilter) -> Iterator[Signal]:
        hits = paged(lambda page: self._search.SearchSignals(page, Call()), SearchSignalsRequest(filter=wanted), "hits")
        return (hit.signal for hit in hits)


def _secret_for(url: str) -> str:
    from tocsin_common.web.guard import FetchError, parse_url
    from tocsin_signals.notify.webhook import new_secret

    try:
        parse_url(url)
    except FetchError as error:
        raise InvalidArgument(error.message, reason=error.reason, field="search.webhook_url") from None
    return new_secret()


def _with_host_only(search: pb.SavedSearch) -> pb.SavedSearch:
    if search.webhook_url:
        parts = urlsplit(search.webhook_url)
        search.webhook_url = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}/…"
    return search
