"""One signal and its evidence, triage, the alert policy and backtests."""

import time
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from google.protobuf.json_format import ParseDict, ParseError

from tocsin.client.connection import Connection
from tocsin.v1 import signals_pb2 as pb
from tocsin.v1.signals_pb2_grpc import SignalServiceStub
from tocsin_common.errors import InvalidArgument, Unavailable
from tocsin_common.paging import paged

_RETRY_SECONDS = 1.0
_LONG_SECONDS = 3600


class SignalMethods(Connection):
    @cached_property
    def _signal_service(self) -> Any:
        return SignalServiceStub(self.channel)

    def signal(self, id: str) -> pb.Signal:
        """A signal in full, with its daily series and triage history."""
        return self._signal_service.GetSignal(pb.GetSignalRequest(id=id))

    def stories(self, signal_id: str, *, since: str = "", until: str = "", limit: int = 0) -> Iterator[pb.Story]:
        """A signal's stories with their evidence, the latest first."""
        request = pb.ListStoriesRequest(signal_id=signal_id, since=since, until=until)
        return paged(self._signal_service.ListStories, request, "stories", limit=limit)

    def signal_terms(self, signal_id: str, *, limit: int = 0) -> pb.CountSignalTermsResponse:
        """The commonest words and entities of a signal."""
        return self._signal_service.CountSignalTerms(pb.CountSignalTermsRequest(signal_id=signal_id, limit=limit))

    def triage(
        self, signal_id: str, status: str = "", *, reason: str = "", note: str = "", etag: str = ""
    ) -> pb.Signal:
        """Set a status (new, watching, verified, dismissed or closed) or add a note.

        With the `etag` of the signal as it was read, raises Aborted if somebody has triaged it since.
        """
        name = f"TRIAGE_STATUS_{status.upper() or 'UNSPECIFIED'}"
        if name not in pb.TriageStatus.keys():  # noqa: SIM118 (not a dictionary)
            raise InvalidArgument(f"{status!r} is not one of new, watching, verified, dismissed and closed.")
        request = pb.TriageSignalRequest(id=signal_id, status=name, reason=reason, note=note, etag=etag)
        return self._signal_service.TriageSignal(request)

    def mark_seen(self, signal_id: str) -> pb.SignalNews:
        """Record a look at a signal, and return what had changed since the one before."""
        return self._signal_service.MarkSignalSeen(pb.MarkSignalSeenRequest(id=signal_id))

    def correct_story(
        self, signal_id: str, document_key: str, *, condition: str = "", place: str = "", irrelevant: bool = False
    ) -> pb.CorrectStoryResponse:
        """Move the story that holds a document to another condition or place, or mark it irrelevant."""
        request = pb.CorrectStoryRequest(
            signal_id=signal_id, document_key=document_key, condition=condition, place=place, irrelevant=irrelevant
        )
        return self._signal_service.CorrectStory(request)

    def restore_story(self, document_key: str) -> pb.CorrectStoryResponse:
        """Undo the corrections of the story that holds a document."""
        return self._signal_service.CorrectStory(pb.CorrectStoryRequest(document_key=document_key, restore=True))

    def why(self, document_id: str, *, source: str = "") -> list[pb.DocumentExplanation]:
        """For each document with this id or key: the stage that dropped it, or the signals that it joined."""
        request = pb.ExplainDocumentRequest(id=document_id, source=source)
        return list(self._signal_service.ExplainDocument(request).explanations)

    def stored_document(self, key: str) -> pb.StoredDocument:
        return self._signal_service.GetStoredDocument(pb.GetStoredDocumentRequest(key=key))

    def watch(
        self, cursor: str = "", *, from_start: bool = False, follow: bool = True
    ) -> Iterator[pb.WatchSignalsResponse]:
        """Signals as they change, each with a cursor to resume from. Some responses hold only a cursor.

        While following, a stream that breaks after it has begun is resumed.
        """
        request = pb.WatchSignalsRequest(cursor=cursor, from_start=from_start, stop_when_current=not follow)
        begun = False
        while True:
            try:
                for response in self._signal_service.WatchSignals(request):
                    request.cursor, begun = response.cursor, True
                    yield response
            except Unavailable:
                if not (follow and begun):
                    raise
            if not follow:
                return
            time.sleep(_RETRY_SECONDS)

    def alert_policy(self) -> pb.AlertPolicy:
        return self._signal_service.GetAlertPolicy(pb.GetAlertPolicyRequest())

    def update_alert_policy(self, policy: pb.AlertPolicy | None = None, **settings: Any) -> pb.AlertPolicy:
        """Change settings, such as `sensitivity=4` or `regional_countries=["US"]`, and update the signals."""
        request = pb.UpdateAlertPolicyRequest(policy=policy or _policy(settings))
        updated = self._signal_service.UpdateAlertPolicy(request)
        self.update_signals_now()
        return updated

    def update_signals_now(self) -> None:
        """Wait until the signals reflect every stored document."""
        self._signal_service.UpdateSignals(pb.UpdateSignalsRequest(), timeout=_LONG_SECONDS)

    def backtest(
        self,
        outbreaks: Iterable[pb.KnownOutbreak | Mapping[str, str]] = (),
        *,
        budget_alerts_a_week: float | None = None,
        within_days: int | None = None,
        since: str = "",
        until: str = "",
        **settings: Any,
    ) -> pb.BacktestResponse:
        """Replay the archive with some settings changed. An outbreak has `condition`, `country`, `day`."""
        request = pb.BacktestRequest(
            policy=_policy(settings),
            outbreaks=outbreaks,
            budget_alerts_a_week=budget_alerts_a_week,
            within_days=within_days,
            since=since,
            until=until,
        )
        return self._signal_service.Backtest(request, timeout=_LONG_SECONDS)


def _policy(settings: Mapping[str, Any]) -> pb.AlertPolicy:
    fields = {
        name: {"names": list(value)} if isinstance(value, list | tuple | set) else value
        for name, value in settings.items()
    }
    try:
        return ParseDict(fields, pb.AlertPolicy())
    except ParseError as error:
        raise InvalidArgument(f"Not a setting of the alert policy: {error}") from None
