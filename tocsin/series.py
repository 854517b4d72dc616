"""Series of counts from the rows of users' files: one series a row, or a table of dates and counts."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby, pairwise
from pathlib import PurePath
from typing import Any, NamedTuple

from tocsin.client.detectors import count_series
from tocsin.readers import Row
from tocsin.readers.dates import EitherOrder, PartialDate, parse_date
from tocsin.readers.rows import as_text, listed, name_key
from tocsin.v1.detectors_pb2 import CountSeries
from tocsin_common.errors import InvalidArgument
from tocsin_common.series import MAX_POINTS

Reject = Callable[[Row, str], object]

_DAY_NAMES = (
    "date",
    "day",
    "weekending",
    "weekstarting",
    "weekstart",
    "weekend",
    "reportdate",
    "onset",
    "time",
    "period",
)
_WEEK_NAMES = ("week", "isoweek", "yearweek", "epiweek", "weeknumber")
_MONTH_NAMES = ("month", "yearmonth")
_YEAR_NAMES = ("isoyear", "year")
_COUNT_NAMES = ("count", "counts", "cases", "observed", "n", "number", "value")
_SERIES_NAMES = ("id", "series")
_MISSING = frozenset(("", "-", ".", "?", "na", "n/a", "#n/a", "nan", "null", "none"))
_WEEK = re.compile(r"(\d{4})[-/ _]*(w|wk|week|kw)?[- ]*(\d\d?)", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,'’\s]\d{3})+(?:\.0+)?|[1-9]\d{0,2}(?:\.\d{3}){2,}")
_FREQUENCIES = {"day": 7, "week": 52, "month": 12}


@dataclass(frozen=True)
class Layout:
    """What the user said of a table. Anything left empty is found from its columns."""

    date_column: str = ""
    count_column: str = ""
    by: Sequence[str] = ()
    per: str = ""
    gaps: str = ""
    day_first: bool | None = None

    def columns(self) -> list[str]:
        """The names by which to know the header."""
        given = filter(None, (self.date_column, self.count_column, *self.by))
        return [*given, *_DAY_NAMES, *_WEEK_NAMES, *_MONTH_NAMES, *_YEAR_NAMES, *_COUNT_NAMES]


class _Point(NamedTuple):
    when: date | EitherOrder
    cases: float | None
    row: Row


def read_series(
    rows: Iterable[Row], layout: Layout, reject: Reject, note: Callable[[str], object]
) -> Iterator[tuple[CountSeries, Row]]:
    """Each series with its first row. A bad row goes to `reject`, and leaves a gap in its series."""
    for (_, whole), group in groupby(rows, key=lambda row: (row.file, _holds_a_series(row))):
        if not whole:
            yield from _Table(list(group), layout, reject).series(note)
            continue
        for row in group:
            try:
                yield _row_series(row), row
            except ValueError as error:
                reject(row, str(error))


def _holds_a_series(row: Row) -> bool:
    if isinstance(row.get("counts"), list):
        return True
    dated = any(map(row.column, (*_DAY_NAMES, *_WEEK_NAMES, *_MONTH_NAMES)))
    return not dated and bool(row.column("frequency") or re.search(r"[\[;]|,.*,", row.text("counts")))


def _row_series(row: Row) -> CountSeries:
    counts = row.get("counts")
    if not isinstance(counts, list):
        counts = re.split(r"[,;|]", row.text("counts").strip("[]")) if row.text("counts") else []
    if not counts:
        raise ValueError("the row has no `counts`")
    return count_series(
        map(_count, counts),
        id=as_text(row.get("id")),
        frequency=_whole(row, "frequency") or 0,
        first=_whole(row, "first"),
        days=row.strings("days") or row.strings("dates"),
    )


def _whole(row: Row, name: str) -> int | None:
    if not (text := row.text(name)):
        return None
    if not re.fullmatch(r"\d{1,9}(\.0+)?", text):
        raise ValueError(f"`{name}` is {text[:40]!r}, not a whole number from 0 up")
    return int(float(text))


def _count(value: Any) -> float | None:
    if type(value) in (int, float) and 0 <= value <= 1e300:
        return value
    text = as_text(value).strip()
    if text.lower() in _MISSING:
        return None
    if _THOUSANDS.fullmatch(text):
        return float(re.sub(r"\D", "", re.sub(r"\.0{1,2}$", "", text)))
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise ValueError(f"the count {text!r} could be a thousand times more. Write it without a thousands separator")
    if not re.fullmatch(r"\d{1,15}([.,]\d+)?([eE]\+?\d\d?)?", text):
        raise ValueError(f"{text[:40]!r} is not a count")
    return float(text.replace(",", "."))


class _Table:
    """The rows of one file, each with a time and one count or more."""

    def __init__(self, rows: Sequence[Row], layout: Layout, reject: Reject) -> None:
        self._rows, self._layout, self._reject, self._file = rows, layout, reject, rows[0].file
        self._header = Row(self._file, 0, {name: None for row in rows[:100] for name in row.fields})
        self._unit = ""
        self._time = self._find(layout.date_column, (*_DAY_NAMES, *_WEEK_NAMES, *_MONTH_NAMES)) or self._only_dates()
        self._year = self._find("", _YEAR_NAMES)
        self._by = [self._find(name, ()) for name in layout.by]
        if not self._by and not layout.per:  # in a list of cases, `id` numbers the cases
            self._by = list(filter(None, [self._find("", _SERIES_NAMES)]))
        self._counts = self._count_columns()

    def series(self, note: Callable[[str], object]) -> Iterator[tuple[CountSeries, Row]]:
        groups: defaultdict[str, list[_Point]] = defaultdict(list)
        for row in self._rows:
            try:
                when = self._when(row)
            except ValueError as error:
                self._reject(row, str(error))
                continue
            for column in self._counts:
                name = " / ".join([*map(row.text, self._by), *[column] * (len(self._counts) > 1)])
                groups[name].append(_Point(when, self._count_in(row, column), row))
        day_of = self._day_reader([point.when for points in groups.values() for point in points])
        days = sorted({day_of(point.when) for points in groups.values() for point in points})
        unit = self._layout.per or self._unit or _spacing(days)
        if self._unit and _FREQUENCIES[unit] != _FREQUENCIES[self._unit]:
            raise self._refusal(f"its rows are {self._unit}s, which cannot be added up by {unit}")
        zeros = self._layout.gaps == "zero" or (not self._layout.gaps and bool(self._layout.per))
        # Weeks keep the weekday that the file dates them by, such as the Saturday that ends them.
        weekdays = {day.weekday() for day in days}
        shift = timedelta(weekdays.pop() if unit == "week" and len(weekdays) == 1 and not self._layout.per else 0)
        for name, points in groups.items():
            counts = self._by_period(points, lambda when: _start(day_of(when), unit), unit)
            first, last = (_start(days[0], unit), _start(days[-1], unit)) if zeros else (min(counts), max(counts))
            periods = self._periods(first, last, unit)
            name = name or PurePath(self._file).name
            if not zeros and not self._layout.gaps and (gaps := len(periods) - len(counts)):
                note(f"{name}: {gaps:,} of {len(periods):,} {unit}s have no row, and count as missing. See --gaps.")
            values = [counts.get(period, 0 if zeros else None) for period in periods]
            labels = [period + shift for period in periods]
            yield count_series(values, id=name, frequency=_FREQUENCIES[unit], days=labels), points[0].row

    def _count_in(self, row: Row, column: str) -> float | None:
        try:
            return _count(row.get(column)) if column else 1
        except ValueError as error:
            self._reject(row, f"{error}, and counts as missing")
            return None

    def _by_period(
        self, points: Sequence[_Point], period_of: Callable[[Any], date], unit: str
    ) -> dict[date, float | None]:
        counts: dict[date, float | None] = {}
        for when, count, row in points:
            period = period_of(when)
            if period in counts and not self._layout.per:
                raise InvalidArgument(
                    f"{row.where}: the {unit} of {period} comes twice. Name the column that tells series apart with "
                    f"--by, or add the rows up with --per {unit}.",
                    reason="BAD_SERIES",
                )
            earlier = counts.get(period, 0)
            counts[period] = None if count is None or earlier is None else earlier + count
        return counts

    def _periods(self, first: date, last: date, unit: str) -> list[date]:
        periods = [first]
        while periods[-1] < last:
            if len(periods) == MAX_POINTS:
                raise self._refusal(f"from {first} to {last} there are over {MAX_POINTS:,} {unit}s. Check its dates")
            periods.append(_start(periods[-1] + timedelta({"day": 1, "week": 7, "month": 31}[unit]), unit))
        return periods

    def _when(self, row: Row) -> date | EitherOrder:
        text, key = row.text(self._time), name_key(self._time)
        if not text:
            raise ValueError(f"the row has no {self._time}")
        if self._year and key in (*_WEEK_NAMES, *_MONTH_NAMES) and re.fullmatch(r"[wW]?\d\d?|[^\W\d]+\.?", text):
            text = f"{row.text(self._year)} {text}"
        if (match := _WEEK.fullmatch(text)) and (match[2] or key in _WEEK_NAMES):
            self._unit = "week"
            return _iso_week(int(match[1]), int(match[3]))
        try:
            parsed = parse_date(f"{text}01" if key in _MONTH_NAMES and re.fullmatch(r"\d{6}", text) else text)
        except PartialDate:
            parsed = parse_date(f"{text}-01" if text[0].isdigit() and text[:4].isdigit() else f"1 {text}")
            parsed, self._unit = parsed.day_first if isinstance(parsed, EitherOrder) else parsed, "month"
        if not parsed:
            raise ValueError(f"the row has no {self._time}")
        return parsed if isinstance(parsed, EitherOrder) else date.fromisoformat(parsed[:10])

    def _day_reader(self, times: Sequence[date | EitherOrder]) -> Callable[[date | EitherOrder], date]:
        """Settles whether day or month comes first, for the whole file."""
        doubtful = [when for when in times if isinstance(when, EitherOrder)]
        orders = [0, 1] if self._layout.day_first is None else [0 if self._layout.day_first else 1]
        fitting = [order for order in orders if all((when.day_first, when.month_first)[order] for when in doubtful)]
        if doubtful and len(fitting) != 1:
            raise self._refusal(
                "its dates can be read with the day or the month first. Say which, with --day-first or --month-first"
                if fitting
                else "its dates do not all have the day and the month in that one order"
            )
        return lambda when: (
            when if isinstance(when, date) else date.fromisoformat((when.day_first, when.month_first)[fitting[0]][:10])
        )

    def _find(self, given: str, usual: Iterable[str]) -> str:
        if given and not self._header.column(given):
            raise self._refusal(f"it has no column {given!r}")
        return next(filter(None, map(self._header.column, [given] if given else usual)), "")

    def _only_dates(self) -> str:
        named = [name for name in self._header.fields if re.search("date|datum|fecha|week", name, re.IGNORECASE)]
        if len(named) != 1:
            raise self._refusal("cannot tell which column holds the dates. Name it with --date-column")
        return named[0]

    def _count_columns(self) -> list[str]:
        """The one that is named, or else each that holds numbers. An empty name counts the rows themselves."""
        if named := self._find(self._layout.count_column, _COUNT_NAMES):
            return [named]
        if self._layout.per:
            return [""]
        taken = {*map(name_key, (self._time, *self._by)), *_WEEK_NAMES, *_MONTH_NAMES, *_YEAR_NAMES}
        columns = [name for name in self._header.fields if name_key(name) not in taken and self._holds_numbers(name)]
        if not columns:
            raise self._refusal("no column holds counts. Name one with --count-column, or count the rows with --per")
        return columns

    def _holds_numbers(self, column: str) -> bool:
        cells = [cell for row in self._rows[:100] if (cell := row.text(column)).lower() not in _MISSING]
        return 2 * sum(bool(re.fullmatch(r"\d[\d.,'\s]*", cell)) for cell in cells) > len(cells)

    def _refusal(self, cause: str) -> InvalidArgument:
        columns = f" Its columns are {listed(self._header.fields)}." if "column" in cause else ""
        return InvalidArgument(f"{self._file}: {cause}.{columns}", reason="BAD_SERIES")


def _iso_week(year: int, week: int) -> date:
    try:
        return date.fromisocalendar(year, week, 1)
    except ValueError:
        raise ValueError(f"{year} has no ISO week {week}. For weeks of another calendar, give their dates") from None


def _spacing(days: Sequence[date]) -> str:
    """Whether distinct days, in order, stand for days, weeks or months: by their usual distance."""
    steps = sorted((later - earlier).days for earlier, later in pairwise(days))
    if not steps or steps[0] < 4:
        return "day"
    return "month" if steps[0] >= 26 else "week"


def _start(day: date, unit: str) -> date:
    return day.replace(day=1) if unit == "month" else day - timedelta(day.weekday() * (unit == "week"))
