"""Bars over time, from counts by the first day of each interval."""

from calendar import monthrange
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from tocsin_signals.search.entries import interval_start

MAX_BARS = 5000
_COMFORTABLE_BARS = 120
_DAYS = {"day": 1, "week": 7, "month": 30.44, "year": 365.25}


class Bar(NamedTuple):
    first_day: date
    last_day: date
    results: int


def fitting_interval(first: date, last: date) -> str:
    """The narrowest interval that covers a span in a comfortable number of bars."""
    days = (last - first).days + 1
    return next((interval for interval, width in _DAYS.items() if days <= width * (_COMFORTABLE_BARS - 1)), "year")


def interval_end(start: date, interval: str) -> date:
    match interval:
        case "week":
            return date.fromordinal(min(start.toordinal() + 6, date.max.toordinal()))
        case "month":
            return start.replace(day=monthrange(start.year, start.month)[1])
        case "year":
            return start.replace(month=12, day=31)
    return start


def bars(counts: Mapping[str, int], interval: str, since: date, until: date) -> list[Bar]:
    """The bars that touch a range of days, from the first that is not empty to the last."""
    low, high = interval_start(since, interval).isoformat(), until.isoformat()
    starts = [day for day in counts if low <= day <= high]
    if not starts:
        return []
    first, start = date.fromisoformat(min(starts)), date.fromisoformat(max(starts))
    found = []
    while True:
        found.append(Bar(start, interval_end(start, interval), counts.get(start.isoformat(), 0)))
        if start <= first or len(found) == MAX_BARS:
            return found[::-1]
        start = interval_start(date.fromordinal(start.toordinal() - 1), interval)
