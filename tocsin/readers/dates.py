"""Dates as people and programs write them, turned into ISO 8601. Whether day or month comes first is never guessed."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache

_MONTH_NAMES = (
    "january janvier enero janeiro januar", "february février febrero fevereiro februar", "march mars marzo março märz",
    "april avril abril", "may mai mayo maio", "june juin junio junho juni", "july juillet julio julho juli",
    "august août agosto", "september septembre septiembre setembro", "october octobre octubre outubro oktober",
    "november novembre noviembre novembro", "december décembre diciembre dezembro dezember",
)  # fmt: skip
_ZONES = {"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "EST": -5, "EDT": -4, "PST": -8, "PDT": -7, "CET": 1, "CEST": 2}
_MISSING = {"", "-", "--", "?", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "unknown", "n.d."}
_CLOCK = re.compile(
    r"(?:T|\b(?:at )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([ap])\.?m\b\.?)?"
    r"\s*(?:((?-i:Z|UTC?|[A-Z]{1,3}T))\b)?\s*(?:([+-])(\d\d?):?(\d\d)?\b)?",
    re.IGNORECASE,
)
_FILLERS = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|of|de|the)\b|(?<=\d)(?:st|nd|rd|th|er)\b"
    r"|[年月日년월일]"
)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001 - a spreadsheet's days have no zone


class PartialDate(ValueError):
    """A year or a month with no day, or a day with no year."""


@dataclass(frozen=True)
class EitherOrder:
    """A date like 01/02/2024, read both ways. A reading that is no date is empty."""

    day_first: str
    month_first: str


@lru_cache(maxsize=8192)
def parse_date(written: str) -> str | EitherOrder:
    """Return an ISO day, or day and time; nothing for a placeholder such as "n/a". Raise ValueError for the rest."""
    text = written.strip()
    if text.lower() in _MISSING:
        return ""
    try:
        if len(text) > 80:
            raise ValueError
        return _from_number(text) if re.fullmatch(r"\d+([.,]\d+)?", text) else _from_words(text)
    except PartialDate:
        lacking = "day" if re.search(r"\d{4}", text) else "year, or no day"
        raise PartialDate(f"the date {text!r} names no {lacking}") from None
    except (ValueError, OverflowError):
        raise ValueError(f"{text[:60]!r} is not a date. Write it like 2024-03-14") from None


def _iso(day: date, clock: time | None) -> str:
    if not 1800 <= day.year <= 2200:
        raise ValueError
    if clock is None or (clock == time() and clock.tzinfo is None):  # spreadsheets add a midnight to every day
        return day.isoformat()
    return datetime.combine(day, clock).isoformat(timespec="seconds").replace("+00:00", "Z")


def _from_number(text: str) -> str:
    number = float(text.replace(",", "."))
    digits = len(str(int(number)))
    if digits == 4:
        raise PartialDate
    if digits == 5 and 20_000 < number < 80_000:
        moment = _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86400))
    elif digits in (8, 14):
        moment = datetime.fromisoformat(f"{text[:8]}T{text[8:14] if digits == 14 else '00'}")
    elif digits in (9, 10, 12, 13):
        moment = datetime.fromtimestamp(number / (1000 if digits > 10 else 1), UTC)
    else:
        raise ValueError
    return _iso(moment.date(), moment.timetz())


def _from_words(text: str) -> str | EitherOrder:
    if re.match(r"\d{4}-\d\d-\d\d|\d{8}T", text):
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            pass  # such as "2024-03-14 2:30 PM"
        else:
            return _iso(moment.date(), moment.timetz())
    clock = None
    if match := _CLOCK.search(text):
        clock, text = _clock(match), f"{text[: match.start()]} {text[match.end() :]}"
    parts = re.findall(r"\d+|[^\W\d_]+", _FILLERS.sub(" ", text.lower()))
    numbers = [part for part in parts if part.isdigit()]
    months = [_month(part) for part in parts if not part.isdigit()]
    if len(parts) < 3 and (months or any(len(number) == 4 for number in numbers)):
        raise PartialDate
    if len(parts) != 3 or len(months) > 1:
        raise ValueError
    if len(numbers[0]) == 4:
        return _iso(date(int(numbers[0]), months[0] if months else int(numbers[1]), int(numbers[-1])), clock)
    year = _year(numbers[-1])
    if months:
        return _iso(date(year, months[0], int(numbers[0])), clock)
    first, second = int(numbers[0]), int(numbers[1])
    readings = EitherOrder(_if_valid(year, second, first, clock), _if_valid(year, first, second, clock))
    if not (readings.day_first or readings.month_first):
        raise ValueError
    return readings.day_first if first == second else readings


def _if_valid(year: int, month: int, day: int, clock: time | None) -> str:
    try:
        return _iso(date(year, month, day), clock)
    except ValueError:
        return ""


def _year(digits: str) -> int:
    if len(digits) == 2:
        return int(digits) + (2000 if int(digits) < 69 else 1900)  # POSIX's rule
    return int(digits)


def _month(word: str) -> int:
    """Return the month whose name, in one of five languages, begins with the word."""
    months = [
        number for number, names in enumerate(_MONTH_NAMES, 1) if any(name.startswith(word) for name in names.split())
    ]
    if len(word) < 3 or len(months) != 1:
        raise ValueError
    return months[0]


def _clock(match: re.Match[str]) -> time:
    hour, minute, second, half, zone, sign, zone_hours, zone_minutes = match.groups()
    hours = int(hour) % 12 + (12 if half.lower() == "p" else 0) if half else int(hour)
    offset = None
    if sign:
        offset = timedelta(hours=int(zone_hours), minutes=int(zone_minutes or 0)) * (-1 if sign == "-" else 1)
    elif zone in _ZONES:
        offset = timedelta(hours=_ZONES[zone])
    return time(hours, int(minute), int(second or 0), tzinfo=None if offset is None else timezone(offset))
