"""Answering CheckDrift, from samples of the stored documents."""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from tocsin.v1.relevance_pb2 import CheckDriftResponse
from tocsin.v1.signals_pb2 import GetIndexSummaryRequest, ListStoredDocumentsRequest
from tocsin.v1.signals_pb2_grpc import SignalServiceStub
from tocsin_common.errors import InvalidArgument
from tocsin_relevance.drift import MIN_DOCUMENTS, Drift, Sample, measure_drift
from tocsin_relevance.messages import plain_reading

_DEFAULT_DAYS, _MAX_DAYS = 7, 365
_EARLIER_PERIODS = 4
_SAMPLE = 1000


def check_drift(channel: Any, days: int) -> CheckDriftResponse:
    if not 0 <= days <= _MAX_DAYS:
        raise InvalidArgument(f"days must be from 1 to {_MAX_DAYS}, not {days}.", field="days")
    days, signals, response = days or _DEFAULT_DAYS, SignalServiceStub(channel), CheckDriftResponse()
    if not (last_day := signals.GetIndexSummary(GetIndexSummaryRequest()).last_day):
        return response
    # One misdated document in the future must not blind the check.
    last = min(date.fromisoformat(last_day), date.today() + timedelta(1)).toordinal()  # noqa: DTZ011
    recent = _samples(signals, last - days + 1, last)
    earlier = _samples(signals, last - days * (_EARLIER_PERIODS + 1) + 1, last - days)
    for name in sorted(recent.keys() & earlier.keys()):
        sizes = len(recent[name].texts), len(earlier[name].texts)
        if min(sizes) >= MIN_DOCUMENTS:
            drift = measure_drift(recent[name], earlier[name])
            response.filters.add(
                name=name,
                recent_documents=sizes[0],
                earlier_documents=sizes[1],
                vocabulary_shift=drift.vocabulary_shift,
                score_shift=drift.score_shift,
                rising_words=drift.rising_words,
                warning=_warning(name, days, drift),
            )
    return response


def _samples(signals: Any, first: int, last: int) -> dict[str, Sample]:
    """By filter, some of the documents of those days. Keys are hashes, so the first by key are a fair sample."""
    since, until = (date.fromordinal(max(day, 1)).isoformat() for day in (first, last))
    request = ListStoredDocumentsRequest(page_size=_SAMPLE, since=since, until=until)
    judged = defaultdict(list)
    for stored in signals.ListStoredDocuments(request).documents:
        if stored.relevance.HasField("score"):
            name = stored.relevance.model.partition("@")[0]
            judged[name].append((plain_reading(stored.document).text, stored.relevance.score))
    return {name: Sample(*zip(*pairs, strict=True)) for name, pairs in judged.items()}


def _warning(name: str, days: int, drift: Drift) -> str:
    what = [
        word for word, drifted in (("words", drift.vocabulary_drifted), ("scores", drift.scores_drifted)) if drifted
    ]
    if not what:
        return ""
    rising = f" (rising: {', '.join(drift.rising_words)})" if drift.rising_words else ""
    return (
        f"The {' and '.join(what)} of what the filter {name} read have drifted in the last {days} days{rising}. "
        "See what it misses with `tocsin labelling review-dropped`, then run `tocsin retrain`."
    )
