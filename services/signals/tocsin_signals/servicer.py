"""SignalService: each method checks its request, calls one part and converts the answer."""

import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

from tocsin.v1 import signals_pb2 as pb
from tocsin_common.documents import check_batch
from tocsin_common.enums import value_word
from tocsin_common.errors import InvalidArgument, TocsinError
from tocsin_common.paging import page_cursor, page_size, page_token
from tocsin_common.records import Records
from tocsin_common.rpc.call import Call
from tocsin_common.rpc.status import to_status
from tocsin_signals import policies
from tocsin_signals.alerts.model import iso
from tocsin_signals.backtest import Backtest
from tocsin_signals.corrections import Corrections, stored_document
from tocsin_signals.describe import daily_series
from tocsin_signals.engine import Engine
from tocsin_signals.evidence import Evidence
from tocsin_signals.explain import explain, memberships
from tocsin_signals.index.interface import Index, SignalRow
from tocsin_signals.names import Names
from tocsin_signals.reports import day_range
from tocsin_signals.state import find_signal, read_state
from tocsin_signals.store import DocumentStore
from tocsin_signals.triage import Triage
from tocsin_signals.verdicts import Verdicts
from tocsin_signals.visits import Visits
from tocsin_signals.watch import watch

SWEEP_SECONDS = 2.0

_MAX_DEFERRAL_SECONDS = 30.0
_PAGE_BYTES = 4_000_000
_SCAN = 250


class SignalServicer:
    def __init__(self, index: Index, store: DocumentStore, engine: Engine, records: Records, ner: Any) -> None:
        self._index, self._store, self._engine, self._ner = index, store, engine, ner
        self._verdicts = Verdicts(records, index)
        self._triage, self._visits = Triage(index, records, self._verdicts), Visits(records)
        self._corrections = Corrections(index, store, self._verdicts)
        self._deferred_at, self._swept_at = -SWEEP_SECONDS, time.monotonic()

    def sweep(self) -> None:
        """Work off the marks that a crash or a deferring caller left, but seldom while more batches keep coming."""
        now = time.monotonic()
        if now - self._deferred_at > SWEEP_SECONDS or now - self._swept_at > _MAX_DEFERRAL_SECONDS:
            self._engine.update()
            self._swept_at = time.monotonic()

    def StoreDocuments(self, request: pb.StoreDocumentsRequest, call: Call) -> pb.StoreDocumentsResponse:
        check_batch(request.documents)
        response = pb.StoreDocumentsResponse()
        for result in self._store.store(request.documents, replace=request.replace, reannotate=request.reannotate):
            if isinstance(result, TocsinError):
                response.results.add(status=pb.STORE_STATUS_REJECTED, error=to_status(result))
            else:
                response.results.add(key=result[0], status=result[1])
        if request.defer_signals:
            self._deferred_at = time.monotonic()
        else:
            self._engine.update(call.check)
        return response

    def UpdateSignals(self, request: pb.UpdateSignalsRequest, call: Call) -> pb.UpdateSignalsResponse:
        return pb.UpdateSignalsResponse(changed_signals=self._engine.update(call.check))

    def GetIndexSummary(self, request: pb.GetIndexSummaryRequest, call: Call) -> pb.IndexSummary:
        self._engine.catch_up(call.check)
        tallies = self._index.tally()
        outcomes: Counter[str] = Counter()
        unread: Counter[str] = Counter()
        for tally in tallies:
            outcomes[value_word(pb.DocumentOutcome, tally.outcome)] += tally.documents
            if tally.outcome == pb.DOCUMENT_OUTCOME_UNREAD_LANGUAGE:
                unread[tally.language] += tally.documents
        return pb.IndexSummary(
            documents=outcomes.total(),
            signals=self._index.count_signals(),
            unread_languages=unread,
            outcomes=outcomes,
            signals_pending=bool(self._index.read_marks()),
            first_day=min((tally.day for tally in tallies), default=""),
            last_day=max((tally.day for tally in tallies), default=""),
        )

    def GetStoredDocument(self, request: pb.GetStoredDocumentRequest, call: Call) -> pb.StoredDocument:
        return stored_document(self._index, request.key).message

    def ListStoredDocuments(self, request: pb.ListStoredDocumentsRequest, call: Call) -> pb.ListStoredDocumentsResponse:
        size, room = page_size(request, default=100, most=5000), _PAGE_BYTES
        (since, until), after = day_range(request), page_cursor(request) or ""
        response, source = pb.ListStoredDocumentsResponse(), request.source or None
        while True:
            limit = min(size - len(response.documents) + 1, _SCAN)
            rows = self._index.scan_documents(after=after, limit=limit, source=source, since=since, until=until)
            for row in rows:
                if len(response.documents) == size or room < 0:
                    response.next_page_token = page_token(request, after)
                    return response
                if request.omit_analysis:
                    row.message.ClearField("annotation")
                    row.message.ClearField("relevance")
                response.documents.append(row.message)
                after, room = row.key, room - row.message.ByteSize()
            if len(rows) < limit:
                return response

    def ExplainDocument(self, request: pb.ExplainDocumentRequest, call: Call) -> pb.ExplainDocumentResponse:
        self._engine.update(call.check)
        return pb.ExplainDocumentResponse(explanations=explain(self._index, self._engine, request.id, request.source))

    def GetSignal(self, request: pb.GetSignalRequest, call: Call) -> pb.Signal:
        self._engine.catch_up(call.check)
        signal = self._in_full(find_signal(self._index, request.id))
        if news := self._visits.news(signal, call.user):
            signal.news.CopyFrom(news)
        return signal

    def ListStories(self, request: pb.ListStoriesRequest, call: Call) -> pb.ListStoriesResponse:
        size, (since, until) = page_size(request, default=20, most=200), day_range(request)
        evidence = self._evidence(request.signal_id)
        stories = evidence.latest(size + 1, before=page_cursor(request, tuple[str, str]), since=since, until=until)
        response = pb.ListStoriesResponse(stories=evidence.messages(stories[:size]))
        if len(stories) > size:
            last = stories[size - 1][0]
            response.next_page_token = page_token(request, (iso(last.day), last.key))
        return response

    def CountSignalTerms(self, request: pb.CountSignalTermsRequest, call: Call) -> pb.CountSignalTermsResponse:
        if request.limit < 0:
            raise InvalidArgument("limit may not be negative.", field="limit")
        return self._evidence(request.signal_id).terms(min(request.limit or 60, 500))

    def TriageSignal(self, request: pb.TriageSignalRequest, call: Call) -> pb.Signal:
        return self._in_full(self._triage.apply(request, call.user, self._engine.policy().regional_countries))

    def MarkSignalSeen(self, request: pb.MarkSignalSeenRequest, call: Call) -> pb.SignalNews:
        signal = _with_history(find_signal(self._index, request.id))
        news = self._visits.news(signal, call.user)
        self._visits.record(signal, call.user)
        return news or pb.SignalNews()

    def CorrectStory(self, request: pb.CorrectStoryRequest, call: Call) -> pb.CorrectStoryResponse:
        regional = self._engine.policy().regional_countries
        corrected = self._corrections.apply(request, call.user, Names(self._ner), regional)
        self._engine.update(call.check)
        signals = memberships(self._index, self._engine, stored_document(self._index, request.document_key))
        return pb.CorrectStoryResponse(documents=corrected, signals=signals)

    def ListVerdicts(self, request: pb.ListVerdictsRequest, call: Call) -> pb.ListVerdictsResponse:
        return self._verdicts.page(request.cursor, page_size(request, default=100))

    def WatchSignals(self, request: pb.WatchSignalsRequest, call: Call) -> Iterator[pb.WatchSignalsResponse]:
        self._engine.catch_up(call.check)
        return watch(self._index, request, call.is_active)

    def GetAlertPolicy(self, request: pb.GetAlertPolicyRequest, call: Call) -> pb.AlertPolicy:
        return policies.to_message(self._engine.policy())

    def UpdateAlertPolicy(self, request: pb.UpdateAlertPolicyRequest, call: Call) -> pb.AlertPolicy:
        names = Names(self._ner)
        policy = self._engine.change_policy(lambda old: policies.changed(old, request.policy, names), call.check)
        return policies.to_message(policy)

    def Backtest(self, request: pb.BacktestRequest, call: Call) -> pb.BacktestResponse:
        self._engine.update(call.check)
        return Backtest(self._index, self._engine, request, call.check).run(Names(self._ner))

    def _evidence(self, signal_id: str) -> Evidence:
        return Evidence(self._index, find_signal(self._index, signal_id), self._engine.policy().regional_countries)

    def _in_full(self, row: SignalRow) -> pb.Signal:
        signal = _with_history(row)
        if row.live:
            signal.days.extend(daily_series(self._engine.episode_of(row), signal.alert_days))
        return signal


def _with_history(row: SignalRow) -> pb.Signal:
    row.message.history.extend(entry.message() for entry in read_state(row).history)
    return row.message
