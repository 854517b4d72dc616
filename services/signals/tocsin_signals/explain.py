"""Why not? The stage that dropped a document, or the signals that it joined."""

from collections.abc import Iterator

from tocsin.v1 import signals_pb2 as pb
from tocsin_common.errors import InvalidArgument, NotFound
from tocsin_signals.alerts.model import ordinal
from tocsin_signals.alerts.rules import why_quiet
from tocsin_signals.engine import Engine
from tocsin_signals.evidence import Evidence
from tocsin_signals.index.interface import DocumentRow, Index
from tocsin_signals.reports import KEY_LENGTH, headline, identity

_MAX_DOCUMENTS = 100
_ASSERTIONS = {
    "negated": "denied or ruled out",
    "hypothetical": "only feared or supposed",
    "historical": "in the past",
    "ended": "declared over",
    "general": "named with no report of illness",
}


def explain(index: Index, engine: Engine, wanted: str, source: str) -> list[pb.DocumentExplanation]:
    """What became of the documents that have `wanted` as their id or key."""
    if not wanted:
        raise InvalidArgument("Give a document's id or key.", field="id")
    keys = [
        *[wanted] * (len(wanted) == KEY_LENGTH),
        *index.find_keys([identity(wanted, source or None)])[:_MAX_DOCUMENTS],
    ]
    if not (rows := sorted(index.get_documents(keys).values(), key=lambda row: (row.day, row.key))):
        origin = f" from {source[:80]!r}" if source else ""
        raise NotFound(
            f"No document with the id or key {wanted[:80]!r} is stored{origin}. It was never sent, was rejected when "
            "it was read (ingest names the line and the cause), or has been deleted.",
            reason="NO_SUCH_DOCUMENT",
        )
    return [_explanation(row, list(memberships(index, engine, row))) for row in rows]


def memberships(index: Index, engine: Engine, document: DocumentRow) -> Iterator[pb.SignalMembership]:
    regional = engine.policy().regional_countries
    for row in sorted(index.read_signals(list(document.reports)), key=lambda row: row.message.title):
        signal = row.message
        if not (row.live and signal.first_day <= document.day <= signal.last_day):
            continue
        if story := Evidence(index, row, regional).story_of(document.key, document.day):
            alert = next((alert for alert in signal.alerts if alert.day == document.day), None)
            alerted = [ordinal(day) for day in signal.alert_days]
            yield pb.SignalMembership(
                signal_id=row.id,
                title=signal.title,
                copy_of="" if story[0].key == document.key else story[0].key,
                alerted=alert is not None,
                reason=alert.reason if alert else why_quiet(engine.episode_of(row), alerted, ordinal(document.day)),
            )


def _explanation(row: DocumentRow, signals: list[pb.SignalMembership]) -> pb.DocumentExplanation:
    stage, reason = ("", f"It joined {' and '.join(each.title for each in signals)}.") if signals else _dropped(row)
    return pb.DocumentExplanation(
        id=row.message.document.id,
        key=row.key,
        source=row.source,
        day=row.day,
        headline=headline(row.message),
        outcome=row.message.outcome,
        dropped_by=stage,
        reason=reason,
        signals=signals,
    )


def _dropped(row: DocumentRow) -> tuple[str, str]:
    message = row.message
    match row.outcome:
        case pb.DOCUMENT_OUTCOME_UNREAD_LANGUAGE:
            return "ner", f"It is in a language ({row.language}) for which no pack is installed."
        case pb.DOCUMENT_OUTCOME_NO_CONDITION:
            return "ner", "It names no condition that Tocsin knows."
        case pb.DOCUMENT_OUTCOME_IRRELEVANT:
            said = message.relevance
            cause = f" ({said.reason.replace('_', ' ')})" if said.reason else ""
            cues = ", ".join([f"“{cue.text}”" for cue in said.cues if cue.weight < 0][:3])
            scored = f"The filter {said.model} scored it {said.score:.2f} and needs {said.threshold:.2f}{cause}."
            return "relevance", scored + (f" Against it: {cues}." if cues else "")
        case pb.DOCUMENT_OUTCOME_NO_EVENT:
            events = {event.condition: event.assertion for event in reversed(message.annotation.events)}
            found = [f"{name} is {_ASSERTIONS.get(kind, kind)}" for name, kind in reversed(events.items())]
            return "ner", f"It reports no present illness: {'; '.join(found[:5])}."
        case pb.DOCUMENT_OUTCOME_MARKED_IRRELEVANT:
            last = message.corrections[-1]
            return "analyst", f"{last.user} marked it irrelevant on {last.time.ToDatetime():%Y-%m-%d}."
    return "analyst", "It is a copy of a story that an analyst took out of its signal."
