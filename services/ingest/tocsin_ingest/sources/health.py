"""When a source is next due, and whether it can be relied on. A dead feed looks just like a quiet week."""

from datetime import UTC, datetime
from enum import StrEnum
from random import Random

from tocsin_ingest.sources.model import Source

HOUR = 3600.0
DAY = 24 * HOUR
_FIRST_RETRY = 60.0
_JITTER = 0.1


class Health(StrEnum):
    NEW = "new"
    OK = "ok"
    FAILING = "failing"
    DEAD = "dead"
    SILENT = "silent"
    OVERDUE = "overdue"
    PAUSED = "paused"


def is_scheduled(source: Source) -> bool:
    return not (source.config.paused or source.status.gone)


def is_due(source: Source, now: float) -> bool:
    """Times are on the wall clock, so a poll that falls due while a laptop sleeps is made when it wakes."""
    return is_scheduled(source) and source.status.next_poll <= now


def jittered(seconds: float, random: Random) -> float:
    return seconds * random.uniform(1 - _JITTER, 1 + _JITTER)


def back_off(source: Source, *, permanent: bool) -> float:
    """The wait after a failure. It doubles each time, from a short start, as the fault is often our own network's."""
    interval = source.config.interval_seconds
    first, most = (
        (interval, max(interval, 6 * HOUR)) if permanent else (min(interval, _FIRST_RETRY), max(interval, HOUR))
    )
    return min(first * 2 ** min(source.status.failures - 1, 30), most)


def judge(source: Source, now: float) -> tuple[Health, str]:
    """The source's health, and a warning if it needs attention."""
    status = source.status
    if source.config.paused:
        return Health.PAUSED, ""
    if status.gone:
        return Health.DEAD, "Its server says that it is gone for good, so it is no longer polled."
    if status.failures >= 3 and status.last_error_time - status.failing_since >= DAY:
        return Health.DEAD, f"Every poll since {_day(status.failing_since)} has failed. {status.last_error}"
    if status.failures:
        return Health.FAILING, status.last_error
    if now - status.next_poll > HOUR:
        since = f"since {_day(status.last_success)}" if status.last_success else "yet"
        return Health.OVERDUE, f"It has not been polled {since}. Run `tocsin up` or `tocsin sources poll`."
    if not status.last_success:
        return Health.NEW, ""
    newest = status.last_item or source.created
    if status.last_success - newest > (max(7 * DAY, 3 * status.longest_lull) if status.longest_lull else 30 * DAY):
        return Health.SILENT, f"It answers, but has had nothing new since {_day(newest)}."
    if status.last_gap and now - status.last_gap < DAY:
        return Health.OK, "All its items changed between two polls, so some may have been missed. Poll it more often."
    return Health.OK, ""


def _day(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()
