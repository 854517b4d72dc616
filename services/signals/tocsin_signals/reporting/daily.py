"""Which signals a daily report holds, and what it says of each."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta, timezone

from google.protobuf.timestamp_pb2 import Timestamp

from tocsin.v1 import signals_pb2 as pb
from tocsin.v1.reports_pb2 import DailyReport, ReportEntry
from tocsin_signals.alerts.model import counted
from tocsin_signals.reporting import wording

_SECTIONS = {
    pb.TRIAGE_STATUS_VERIFIED: "Verified",
    pb.TRIAGE_STATUS_WATCHING: "Being watched",
    pb.TRIAGE_STATUS_NEW: "Awaiting triage",
    pb.TRIAGE_STATUS_CLOSED: "Closed",
    pb.TRIAGE_STATUS_DISMISSED: "Dismissed",
}
_MAX_ENTRIES = 200


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    zone: timezone

    def day_of(self, time: Timestamp) -> date:
        return time.ToDatetime(self.zone).date()

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last

    def widened(self, days: int) -> list[date]:
        """Its days, with some more on each side."""
        return [self.first + timedelta(n) for n in range(-days, (self.last - self.first).days + days + 1)]


def daily_report(signals: Iterable[pb.Signal], period: Period, *, console: str, notice: str) -> DailyReport:
    """The report on those of the signals, given with their histories, to which something happened in the period."""
    by_status: dict[int, list[ReportEntry]] = {status: [] for status in _SECTIONS}
    for signal in sorted(signals, key=lambda signal: (-signal.priority_score, signal.title, signal.id)):
        if lines := _lines(signal, period):
            decided = [one.status for one in signal.history if one.status and period.day_of(one.time) <= period.last]
            entry = ReportEntry(
                signal_id=signal.id,
                title=signal.title,
                facts=wording.facts(signal),
                lines=lines,
                url=wording.signal_url(console, signal.id),
            )
            by_status[decided[-1] if decided else pb.TRIAGE_STATUS_NEW].append(entry)

    days = " to ".join(wording.long_day(day) for day in sorted({period.first, period.last}))
    report = DailyReport(title=f"Outbreak signals, {days}", notice=notice, summary="No signal alerted or was triaged.")
    sections = {title: by_status[status] for status, title in _SECTIONS.items() if by_status[status]}
    for title, entries in sections.items():
        report.sections.add(title=title, entries=entries[:_MAX_ENTRIES], left_out=len(entries[_MAX_ENTRIES:]))
    if sections:
        tally = ", ".join(f"{len(entries):,} {title.lower()}" for title, entries in sections.items())
        total = counted(sum(map(len, sections.values())), "signal", "signals")
        report.summary = f"{total}: {tally}. Counts are the latest that reports state."
    return report


def _lines(signal: pb.Signal, period: Period) -> list[str]:
    # An alert of yesterday's date that was raised overnight belongs in this morning's report.
    alerts = [
        alert
        for alert in signal.alerts
        if period.holds(date.fromisoformat(alert.day))
        or (wording.is_news(alert) and period.holds(period.day_of(alert.raise_time)))
    ]
    triage = [entry for entry in signal.history if entry.user and period.holds(period.day_of(entry.time))]
    return [*map(wording.alert_line, alerts), *map(wording.triage_line, triage)]
