"""Turning a phrase's fields into a period, given the day of publication and the times that came before it."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from typing import Any

from tocsin_ner.times import periods
from tocsin_ner.times.periods import DAY, QUARTER, WEEKEND, Period

Fields = dict[str, Any]

# How many days ahead of publication a date without a year may lie, by the tense of its sentence.
_DAYS_AHEAD = {-1: 7, 0: 45, 1: 335}
# A date without a year continues the story of the last full date if it falls this close to it.
_STORY_DAYS = 62
_YEARS_TO_LEAP = 4


def names_part_of_year(fields: Fields) -> bool:
    return "month" in fields or "week" in fields or "quarter" in fields or "season" in fields


def in_year(fields: Fields, year: int) -> Period:
    if "day" in fields:
        return periods.day(date(year, fields["month"], fields["day"]))
    if "month" in fields:
        return periods.month(year, fields["month"])
    if "week" in fields:
        return periods.week(year, fields["week"])
    if "quarter" in fields:
        return periods.quarter(year, fields["quarter"])
    return periods.season(year, fields["season"]) if "season" in fields else periods.year(year)


def latest_by(fields: Fields, limit: date) -> Period:
    """The last period with these fields that begins on or before a day."""
    for period in _in_years(fields, range(limit.year + 1, limit.year - _YEARS_TO_LEAP, -1)):
        if period.first <= limit:
            return period
    raise ValueError("no such day")


def earliest_from(fields: Fields, limit: date) -> Period:
    """The first period with these fields that ends on or after a day."""
    for period in _in_years(fields, range(limit.year - 1, limit.year + _YEARS_TO_LEAP)):
        if period.last >= limit:
            return period
    raise ValueError("no such day")


def resolve(fields: Fields, published: date | None, previous: Period | None, tense: Callable[[], int]) -> Period | None:
    """The period meant, or None if what it is relative to is unknown. `previous` is the time named just before."""
    if "year" in fields:
        return in_year(fields, fields["year"])
    if "decade" in fields:
        return periods.decade(fields["decade"])
    if "step" in fields or "direction" in fields:
        return _from_previous(fields, previous) if previous else None
    if "day" in fields and previous and previous.unit == DAY and "year_shift" not in fields:
        near = latest_by(fields, previous.first + timedelta(_STORY_DAYS))
        if (previous.first - near.first).days <= _STORY_DAYS and (not published or near.first <= published):
            return near
    if not published:
        return None
    if names_part_of_year(fields):
        return _without_year(fields, published, tense)
    if "weekday" in fields:
        return periods.day(_weekday(fields, published, tense))
    if "offset" in fields:
        return periods.day(published + timedelta(fields["offset"]))
    unit = fields["unit"]
    amount = -fields["amount"] if "ago" in fields else fields.get("shift", 0)
    if unit == WEEKEND and not amount and published.weekday() < 5 and (tense() or (1 if "shift" in fields else -1)) < 0:
        amount = -1
    return periods.around(periods.moved(published, amount, unit), unit)


def _in_years(fields: Fields, years: range) -> Iterator[Period]:
    for year in years:
        try:
            yield in_year(fields, year)
        except ValueError:
            continue


def _from_previous(fields: Fields, previous: Period) -> Period | None:
    unit = fields["unit"]
    if periods.moved(previous.first, 1, unit) < previous.last:
        return None  # "Two days later" needs a day to count from.
    amount = fields["step"] if "step" in fields else fields["amount"] * fields["direction"]
    return periods.around(periods.moved(previous.first, amount, unit), QUARTER if previous.unit == QUARTER else unit)


def _without_year(fields: Fields, published: date, tense: Callable[[], int]) -> Period:
    if "year_shift" in fields:
        return in_year(fields, published.year + fields["year_shift"])
    shift = fields.get("shift")
    if shift == -1:
        latest = latest_by(fields, published)
        return latest if latest.last < published else latest_by(fields, latest.first - timedelta(1))
    if shift == 1:
        earliest = earliest_from(fields, published)
        return earliest if earliest.first > published else earliest_from(fields, earliest.last + timedelta(1))
    latest = latest_by(fields, published + timedelta(_DAYS_AHEAD[-1] if "day" in fields else 0))
    if (published - latest.last).days <= 365 - _DAYS_AHEAD[1]:
        return latest
    ahead = _DAYS_AHEAD[tense()] if shift is None else 182
    return latest_by(fields, published + timedelta(ahead)) if ahead > _DAYS_AHEAD[-1] else latest


def _weekday(fields: Fields, published: date, tense: Callable[[], int]) -> date:
    ahead = fields["weekday"] - published.weekday()
    if "week_shift" in fields:
        return published + timedelta(ahead + 7 * fields["week_shift"])
    shift = fields.get("shift")
    if shift:
        return published + timedelta(shift * ((shift * ahead) % 7 or 7))
    if ahead and (tense() or (1 if shift == 0 else -1)) > 0:
        return published + timedelta(ahead % 7)
    return published - timedelta(-ahead % 7)
