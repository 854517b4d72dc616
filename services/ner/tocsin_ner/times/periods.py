"""Days, weeks, months and longer stretches of the calendar, with their TIMEX3 values.

A function here raises ValueError or OverflowError for a day that the calendar lacks.
"""

from calendar import THURSDAY, monthrange
from datetime import date, timedelta
from typing import NamedTuple

from dateutil.easter import easter

DAY, WEEKEND, WEEK, FORTNIGHT, MONTH, QUARTER = "day", "weekend", "week", "fortnight", "month", "quarter"
SEASON, HALF, YEAR, DECADE = "season", "half", "year", "decade"

_DAYS_IN = {DAY: 1, WEEKEND: 7, WEEK: 7, FORTNIGHT: 14}
_MONTHS_IN = {MONTH: 1, QUARTER: 3, YEAR: 12}
_FIRST_MONTH_OF_SEASON = {"SP": 3, "SU": 6, "FA": 9, "WI": 12}


class Period(NamedTuple):
    value: str
    first: date
    last: date
    unit: str


def day(when: date) -> Period:
    return Period(when.isoformat(), when, when, DAY)


def feast(in_year: int, code: int | str) -> Period:
    """A day so many days from the Western Easter or, for the one code that is no number, the American Thanksgiving."""
    if isinstance(code, int):
        return day(easter(in_year) + timedelta(code))
    earliest = date(in_year, 11, 22)
    return day(earliest + timedelta((THURSDAY - earliest.weekday()) % 7))


def week(in_year: int, number: int) -> Period:
    monday = date.fromisocalendar(in_year, number, 1)
    return Period(f"{in_year:04}-W{number:02}", monday, monday + timedelta(6), WEEK)


def month(in_year: int, number: int) -> Period:
    return _months(f"{in_year:04}-{number:02}", date(in_year, number, 1), 1, MONTH)


def quarter(in_year: int, number: int) -> Period:
    return _months(f"{in_year:04}-Q{number}", date(in_year, 3 * number - 2, 1), 3, QUARTER)


def half(in_year: int, number: int) -> Period:
    return _months(f"{in_year:04}-H{number}", date(in_year, 6 * number - 5, 1), 6, HALF)


def season(in_year: int, code: str) -> Period:
    """A season of the northern hemisphere. A winter has the year in which it begins."""
    return _months(f"{in_year:04}-{code}", date(in_year, _FIRST_MONTH_OF_SEASON[code], 1), 3, SEASON)


def year(number: int) -> Period:
    return Period(f"{number:04}", date(number, 1, 1), date(number, 12, 31), YEAR)


def decade(digits: int) -> Period:
    return Period(str(digits), date(digits * 10, 1, 1), date(digits * 10 + 9, 12, 31), DECADE)


def around(when: date, unit: str) -> Period:
    """The period of a unit that holds a day."""
    if unit in (WEEK, FORTNIGHT):
        return week(*when.isocalendar()[:2])
    if unit == WEEKEND:
        whole = around(when, WEEK)
        return Period(f"{whole.value}-WE", whole.last - timedelta(1), whole.last, WEEKEND)
    if unit == MONTH:
        return month(when.year, when.month)
    if unit == QUARTER:
        return quarter(when.year, (when.month + 2) // 3)
    return year(when.year) if unit == YEAR else day(when)


def moved(when: date, amount: int, unit: str) -> date:
    """A day some units later, or earlier if `amount` is negative. A month after 31 January is the end of February."""
    if unit in _DAYS_IN:
        return when + timedelta(amount * _DAYS_IN[unit])
    in_year, months = divmod(when.year * 12 + when.month - 1 + amount * _MONTHS_IN[unit], 12)
    return date(in_year, months + 1, min(when.day, monthrange(in_year, months + 1)[1]))


def _months(value: str, first: date, count: int, unit: str) -> Period:
    return Period(value, first, moved(first, count, MONTH) - timedelta(1), unit)
