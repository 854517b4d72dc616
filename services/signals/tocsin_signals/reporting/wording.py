"""Signals and alerts in words, for reports and mail."""

from datetime import date
from urllib.parse import quote

from tocsin.v1 import signals_pb2 as pb
from tocsin_common.enums import enum_word, value_word
from tocsin_signals.alerts.model import counted

NEWS_DAYS = 7
_PLACES_NAMED = 5


def is_news(alert: pb.Alert) -> bool:
    """False for an alert that a back-fill of old documents raised."""
    return (alert.raise_time.ToDatetime().date() - date.fromisoformat(alert.day)).days <= NEWS_DAYS


def long_day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def priority_word(signal: pb.Signal) -> str:
    return enum_word(signal, "priority")


def status_word(status: int) -> str:
    return value_word(pb.TriageStatus, status)


def facts(signal: pb.Signal) -> str:
    if signal.withdrawn:
        return "Withdrawn: its stories were deleted or corrected away."
    parts = [
        f"{priority_word(signal).capitalize()} priority",
        *(_total(signal, kind) for kind in ("cases", "deaths") if signal.HasField(kind)),
        f"{counted(signal.stories, 'story', 'stories')} since {long_day(date.fromisoformat(signal.first_day))}",
        ", ".join([name for name in place_names(signal) if name != signal.country_name][:_PLACES_NAMED]),
    ]
    return " · ".join(filter(None, parts))


def _total(signal: pb.Signal, kind: str) -> str:
    number, host = counted(getattr(signal, kind), kind.removesuffix("s")), other_host(signal, kind)
    return f"{number} in {host}" if host else number


def other_host(signal: pb.Signal, kind: str) -> str:
    """What the signal's "cases" or "deaths" count, if it is not people."""
    if not next((count.non_human for count in signal.counts if count.kind == kind), False):
        return ""
    return "plants" if "plant" in signal.hosts else "animals"


def place_names(signal: pb.Signal) -> list[str]:
    """Each once, though a town may be named like its province."""
    return list(dict.fromkeys(place.name for place in signal.places))


def alert_line(alert: pb.Alert) -> str:
    return f"Alert of {long_day(date.fromisoformat(alert.day))}: {alert.reason} “{alert.headline}”"


def triage_line(entry: pb.TriageEntry) -> str:
    decision = f" set it to {status_word(entry.status)}" if entry.status else " noted"
    reason = f" ({entry.reason})" if entry.reason else ""
    return f"{entry.user or 'Tocsin'}{decision}{reason}{f': {entry.note}' if entry.note else '.'}"


def signal_url(console: str, signal_id: str) -> str:
    return f"{console.rstrip('/')}/#/signal/{quote(signal_id)}" if console else ""
