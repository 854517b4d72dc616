"""Turning a phrase's fields into a period, given the day of publication and the times that came before it."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from typing import Any, NamedTuple

from tocsin_ner.times import periods
from tocsin_ner.times.periods import DAY, MONTH, QUARTER, WEEKEND, YEAR, Period

Fields = dict[str, Any]

# How many days ahead of publication a date without a year may lie, by the tense of its sentence.
_DAYS_AHEAD = {-1: 0, 0: 100, 1: 280}
# A day up to a month ahead is likelier than one of eleven months ago, for which writers give the year.
_ALWAYS_AHEAD = 31
# A date without a year continues the narrative of the last full date if it falls this close to it.
_NARRATIVE_DAYS = 62
_YEARS_TO_LEAP = 4
_PARTS_OF_YEAR = frozenset(["month", "week", "quarter", "season", "half", "feast"])


class Narrative(NamedTuple):
    """What a time without a year is measured against."""

    published: date | None
    previous: Period | None
    """The time named just before."""
    is_history: bool
    """Whether the text tells of years long past."""
    tense: Callable[[], int]


def settle_numbers(phrases: list[Fields], published: date | None, *, day_first: bool) -> None:
    """Give short years their century, and decide for the whole text which number of 03/04/2024 is the day."""
    latest = (published.year if published else 2040) + 10
    for fields in phrases:
        if "short_year" in fields:
            fields["year"] = latest - (latest - fields.pop("short_year")) % 100
        elif "year_after" in fields:
            fields["year"] = fields.pop("year_after")
        elif "short_year_to" in fields:
            fields["year_to"] = fields["year"] + (fields.pop("short_year_to") - fields["year"]) % 100
        if "holiday" in fields:
            fields["month"], fields["day"] = divmod(fields.pop("holiday"), 100)
        if "part_of_day" in fields:
            fields["unit"] = fields.pop("part_of_day")
    numeric = [fields for fields in phrases if "first" in fields]
    lean = sum(_fit(each, "second", "first", published) - _fit(each, "first", "second", published) for each in numeric)
    for fields in numeric:
        first, second = fields.pop("first"), fields.pop("second")
        is_day_first = first > 12 or (second <= 12 and (lean > 0 if lean else day_first))
        fields["day"], fields["month"] = (first, second) if is_day_first else (second, first)


def _fit(fields: Fields, month: str, day: str, published: date | None) -> int:
    """2 if a numeric date can be read this way round, or only 1 if that puts it after the publication."""
    try:
        when = date(fields["year"], fields[month], fields[day])
    except ValueError:
        return 0
    return 1 if published and when > published else 2


def lacks_year(fields: Fields) -> bool:
    return names_part_of_year(fields) and not ("year" in fields or "year_shift" in fields or "shift" in fields)


def names_part_of_year(fields: Fields) -> bool:
    return not _PARTS_OF_YEAR.isdisjoint(fields)


def in_year(fields: Fields, year: int) -> Period:
    if "day" in fields:
        return periods.day(date(year, fields["month"], fields["day"]))
    if "feast" in fields:
        return periods.feast(year, fields["feast"])
    if "month" in fields:
        return periods.month(year, fields["month"])
    if "week" in fields:
        return periods.week(year, fields["week"])
    if "quarter" in fields:
        return periods.quarter(year, fields["quarter"])
    if "half" in fields:
        return periods.half(year, fields["half"])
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


def _in_history(fields: Fields, previous: Period) -> Period:
    """In a history, a date without a year is in the year just named, or follows on into the next."""
    period = in_year(fields, previous.first.year)
    return in_year(fields, previous.first.year + 1) if (previous.first - period.first).days > 240 else period


def resolve(fields: Fields, narrative: Narrative) -> Period | None:
    """The period meant, or None if what it is relative to is unknown."""
    published, previous, is_history, tense = narrative
    if "year" in fields:
        return in_year(fields, fields["year"])
    if "decade" in fields:
        return periods.decade(fields["decade"])
    if previous and _is_same_time_last_year(fields, previous):
        return periods.around(periods.moved(previous.first, -1, YEAR), previous.unit)
    if "step" in fields or "direction" in fields:
        # "Up from a year earlier" counts from now, where "a year later" needs a narrative.
        if not previous and published and fields.get("direction") == -1 and fields["unit"] != DAY:
            previous = periods.day(published)
        return _from_previous(fields, previous) if previous else None
    if is_history and previous and lacks_year(fields):
        return _in_history(fields, previous)
    if "day" in fields and previous and previous.unit == DAY and "year_shift" not in fields:
        near = latest_by(fields, previous.first + timedelta(_NARRATIVE_DAYS))
        if (previous.first - near.first).days <= _NARRATIVE_DAYS and (not published or near.first <= published):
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


def _is_same_time_last_year(fields: Fields, previous: Period) -> bool:
    """In "40 cases in March, against 12 a year earlier", the year earlier is a March."""
    if fields.get("unit") != YEAR or fields.get("amount") != 1 or "span" in fields:
        return False
    return (
        previous.unit in (DAY, MONTH, QUARTER)
        if fields.get("direction") == -1
        else "ago" in fields and previous.unit == QUARTER
    )


def _from_previous(fields: Fields, previous: Period) -> Period | None:
    if "weekday" in fields:
        return periods.day(
            _weekday({"weekday": fields["weekday"], "shift": fields["step"]}, previous.first, lambda: -1)
        )
    unit = fields["unit"]
    if periods.moved(previous.first, 1, unit) < previous.last:
        return None  # "Two days later" needs a day to count from.
    amount = fields["step"] if "step" in fields else fields["amount"] * fields["direction"]
    return periods.around(periods.moved(previous.first, amount, unit), unit)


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
    latest = latest_by(fields, published)
    if (published - latest.last).days <= 365 - _DAYS_AHEAD[1]:
        return latest
    ahead = 182 if shift == 0 else _DAYS_AHEAD[tense()]
    return latest_by(fields, published + timedelta(max(ahead, _ALWAYS_AHEAD) if latest.unit == DAY else ahead))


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
