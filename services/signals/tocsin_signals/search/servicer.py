"""SearchService."""

import heapq
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from tocsin.v1 import search_pb2 as pb
from tocsin_common.errors import InvalidArgument, Unavailable
from tocsin_common.paging import page_size
from tocsin_common.rpc.call import Call
from tocsin_common.slices import slices
from tocsin_signals.index.interface import DocumentRow, Index
from tocsin_signals.reports import headline
from tocsin_signals.search import highlights, requests
from tocsin_signals.search.entries import shown_events
from tocsin_signals.search.facets import FACETS, Labels, phase
from tocsin_signals.search.highlights import Marked
from tocsin_signals.search.plan import NUMBERS, RELEVANCE, Count, Counted, Hit, Kind, Plan, Searcher
from tocsin_signals.search.requests import Filter, Request
from tocsin_signals.search.summary import Summary
from tocsin_signals.search.vocabulary import Candidate, Vocabulary, spaced

Response = pb.SearchSignalsResponse | pb.SearchDocumentsResponse

_DOCUMENTS_A_READ = 100
_PAGE_BYTES = 8_000_000
_SHOWN_EVENTS = 10
_MAX_PREFIX_CHARACTERS = 200
_COMPLETION_SECONDS = 5


class SearchServicer:
    """`catch_up` is called before signals are read."""

    def __init__(
        self, index: Index, searcher: Searcher, vocabulary: Vocabulary, catch_up: Callable[[Callable[[], None]], object]
    ) -> None:
        self._index, self._searcher, self._vocabulary, self._catch_up = index, searcher, vocabulary, catch_up
        self._labels = {kind: Labels(searcher, kind) for kind in NUMBERS}
        self._completions = _Completions(index, searcher)

    def SearchSignals(self, request: pb.SearchSignalsRequest, call: Call) -> pb.SearchSignalsResponse:
        self._catch_up(call.check)
        response = pb.SearchSignalsResponse()
        chosen, hits = self._search("signals", request, response)
        stored = self._index.get_signals([hit.key for hit in hits])
        rows = [row for hit in hits if (row := stored.get(hit.key)) and row.live]
        for row in rows:
            signal = row.message
            response.hits.add(signal=signal, phase=phase(signal.new_until, signal.ongoing_until, chosen.today))
        if request.highlight:
            headlines = [row.message.headline for row in rows]
            others = [row.text.replace(row.message.headline, "").strip() for row in rows]
            marked = highlights.mark([*headlines, *others], chosen.query.phrases)
            for found, line, text in zip(response.hits, marked, marked[len(rows) :], strict=False):
                _fill_highlight(found.headline, line)
                if text.matches:
                    _fill_highlight(found.passage, highlights.passage(text))
        return response

    def SearchDocuments(self, request: pb.SearchDocumentsRequest, call: Call) -> pb.SearchDocumentsResponse:
        response = pb.SearchDocumentsResponse()
        chosen, hits = self._search("documents", request, response)
        size = 0
        for wanted in slices(hits, _DOCUMENTS_A_READ):
            call.check()
            stored = self._index.get_documents([hit.key for hit in wanted])
            part = [hit for hit in wanted if hit.key in stored]
            rows = [stored[hit.key] for hit in part]
            if request.whole:
                found = [pb.DocumentHit(key=row.key, stored=row.message) for row in rows]
            else:
                found = list(_document_hits(rows, chosen, highlight=request.highlight))
            for hit, message in zip(part, found, strict=True):
                response.hits.append(message)
                size += message.ByteSize()
                if size > _PAGE_BYTES and hit is not hits[-1]:
                    response.next_page_token = requests.next_page_token(request, hit.sort_values)
                    return response
        return response

    def CompleteName(self, request: pb.CompleteNameRequest, call: Call) -> pb.CompleteNameResponse:
        if request.limit < 0:
            raise InvalidArgument("limit may not be negative.", field="limit")
        prefix, limit = request.prefix[:_MAX_PREFIX_CHARACTERS].strip(), min(request.limit or 10, 100)
        response = pb.CompleteNameResponse()
        if not (start := spaced(prefix)):
            return response
        counts, places = self._completions.current()
        candidates = list(self._vocabulary.complete(prefix))
        names = {spaced(candidate.label) for candidate in candidates}
        matching = (value for value, name in places if start in name and name not in names)
        name_of = self._labels["signals"].reader()
        for value in heapq.nlargest(limit, matching, key=counts["place"].values.__getitem__):
            candidates.append(Candidate("place", value, FACETS["place"].label(value, name_of)))
        signals = {candidate: counts[candidate.facet].values.get(candidate.value, 0) for candidate in candidates}
        for candidate in heapq.nlargest(limit, signals, key=signals.__getitem__):
            response.completions.add(**candidate._asdict(), signals=signals[candidate])
        return response

    def _search(self, kind: Kind, request: Request, response: Response) -> tuple[Filter, list[Hit]]:
        """Fills in all of a response but its hits."""
        size, order = page_size(request), requests.read_order(request.order_by, kind)
        after = requests.read_cursor(request, order, kind)
        chosen = self._filter(kind, request, response)
        summary = Summary(request.summary, chosen)
        plan = Plan(kind, chosen.clause, chosen.selections)
        ranked_by = chosen.query.phrases if any(key.column == RELEVANCE for key in order) else ()
        found = self._searcher.find(
            replace(plan, counts=summary.counts, order=order, after=after, size=size + 1, ranked_by=ranked_by)
        )

        def count(one: Count) -> Counted:
            return self._searcher.find(replace(plan, counts=[one])).counts[one.facet]

        response.total = found.total
        summary.fill(response.summary, found.counts, count, self._labels[kind].reader())
        for text, name in chosen.query.names:
            response.readings.add(text=text, facet=name.facet, value=name.values[0], label=name.label)
        if len(found.hits) > size:
            response.next_page_token = requests.next_page_token(request, found.hits[size - 1].sort_values)
        return chosen, found.hits[:size]

    def _filter(self, kind: Kind, request: Request, response: Response) -> Filter:
        try:
            return Filter(request.filter, kind, self._vocabulary.resolve)
        except Unavailable:
            if not request.return_partial_success or request.filter.conditions or request.filter.countries:
                raise
        response.unreachable.append("ner")
        return Filter(request.filter, kind, lambda phrases: [()] * len(phrases))


class _Completions:
    """The signals of each condition, country and place. While the index changes, they are counted now and then."""

    def __init__(self, index: Index, searcher: Searcher) -> None:
        self._index, self._searcher = index, searcher
        self._version, self._fresh_until = -1, 0.0
        self._state: tuple[dict[str, Counted], list[tuple[str, str]]] = ({}, [])

    def current(self) -> tuple[dict[str, Counted], list[tuple[str, str]]]:
        """The counts by facet, and each place's value with its folded name."""
        if time.monotonic() >= self._fresh_until and (version := self._index.latest_version()) != self._version:
            started = time.monotonic()
            plan = Plan("signals", counts=[Count("condition"), Count("country"), Count("place")])
            counts = self._searcher.find(plan).counts
            self._state = (
                counts,
                [(value, spaced(value.rpartition("|")[0])) for value in sorted(counts["place"].values)],
            )
            # Counting may take a tenth of the time at most.
            self._version, self._fresh_until = (
                version,
                started + min(10 * (time.monotonic() - started), _COMPLETION_SECONDS),
            )
        return self._state


def _document_hits(rows: Sequence[DocumentRow], chosen: Filter, *, highlight: bool) -> Iterator[pb.DocumentHit]:
    documents = [row.message.document for row in rows]
    texts = [document.text for document in documents]
    headlines = [row.message.document.title.strip() or headline(row.message) for row in rows]
    marked = highlights.mark([*headlines, *texts], chosen.query.phrases if highlight else ())
    for row, document, line, text in zip(rows, documents, marked, marked[len(rows) :], strict=False):
        hit = pb.DocumentHit(
            key=row.key,
            id=document.id,
            day=row.day,
            url=document.url,
            source=document.source,
            outcome=row.message.outcome,
            language=row.language,
            events=shown_events(row.message)[:_SHOWN_EVENTS],
            tags=row.message.tags,
        )
        _fill_highlight(hit.headline, highlights.passage(line))
        _fill_highlight(hit.passage, highlights.passage(text))
        yield hit


def _fill_highlight(message: pb.Highlight, marked: Marked) -> None:
    message.text = marked.text
    for start, end in marked.matches:
        message.matches.add(start=start, end=end)
