"""Finding the times of a text: phrases are matched, screened, joined into ranges and lists, and resolved."""

import re
from datetime import date
from pathlib import Path
from typing import NamedTuple

from tocsin_ner.times import periods
from tocsin_ner.times.grammar import Grammar, Phrase, any_of
from tocsin_ner.times.periods import Period
from tocsin_ner.times.resolution import Fields, earliest_from, in_year, latest_by, names_part_of_year, resolve
from tocsin_ner.times.screening import Screen, word_before

# "Two days later" counts from a time that was named at most this many characters before.
_STORY_REACH = 400
_LONGEST_JOINT = 14
_LEAP_YEAR = 2020  # It has a 29 February and a week 53.
_RANGE_ENDS = {"day_to": "day", "week_to": "week", "year_to": "year"}
_SPAN_CODES = {periods.DAY: "D", periods.WEEK: "W", periods.MONTH: "M", periods.YEAR: "Y"}


class Time(NamedTuple):
    """A span that names a time. `value` is as in TIMEX3, and `end_value` is empty unless it is a range.

    `first` and `last` are the days that it covers, if its year is known. It is `relative` if the text gives no year.
    """

    start: int
    end: int
    value: str
    end_value: str = ""
    first: date | None = None
    last: date | None = None
    relative: bool = False


class _Item:
    """A time before it is resolved. `until` holds the fields of a range's end."""

    __slots__ = ("fields", "listed", "phrase", "until")

    def __init__(self, phrase: Phrase) -> None:
        self.phrase = phrase
        self.fields = phrase.fields
        self.until: Fields | None = None
        self.listed = False  # It and the next item are members of one list.


class TimeFinder:
    """Finds times in one language. Threads may share it."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._screen = Screen(grammar)
        self._lists = grammar.lists
        conjunction = any_of(word for word in self._lists["conjunction"])
        self._day_before = re.compile(rf"(?<![\w.,/:-])(3[01]|[12][0-9]|0?[1-9])[^\W\d]{{0,2}} ?{conjunction} $")

    @classmethod
    def load(cls, pack_dir: Path) -> "TimeFinder":
        return cls(Grammar(pack_dir))

    def find(self, text: str, published: date | None = None) -> list[Time]:
        """The times of a text, in order. Without `published`, a missing year is XXXX and "yesterday" is left out."""
        lower = _lower_case(text)
        phrases = [each for each in self._grammar.phrases(lower) if self._screen.accepts(each, text, lower, published)]
        if not phrases:
            return []
        self._settle_numbers(phrases, published)
        items = self._join(phrases, lower)
        _share_years(items)
        times = []
        previous: Period | None = None
        previous_end = 0
        for item in items:
            if "doubtful" in item.fields:
                continue
            if item.phrase.start - previous_end > _STORY_REACH:
                previous = None
            try:
                time, period = self._resolve(item, lower, published, previous)
            except (ValueError, OverflowError):
                continue  # The calendar has no such day.
            if time:
                times.append(time)
                previous, previous_end = period, time.end
        return times

    def _settle_numbers(self, phrases: list[Phrase], published: date | None) -> None:
        """Give short years their century, and decide which number of 03/04/2024 is the day."""
        numeric = []
        for phrase in phrases:
            fields = phrase.fields
            if "short_year" in fields:
                latest = (published.year if published else 2040) + 10
                fields["year"] = latest - (latest - fields.pop("short_year")) % 100
            elif "year_after" in fields:
                fields["year"] = fields.pop("year_after")
            elif "short_year_to" in fields:
                fields["year_to"] = fields["year"] + (fields.pop("short_year_to") - fields["year"]) % 100
            if "first" in fields:
                numeric.append(fields)
        if not numeric:
            return
        lean = sum(
            _could_be(each, "second", "first", published) - _could_be(each, "first", "second", published)
            for each in numeric
        )
        day_first = lean > 0 or (lean == 0 and self._grammar.day_first)
        for fields in numeric:
            first, second = fields.pop("first"), fields.pop("second")
            is_day_first = first > 12 or (day_first and second <= 12)
            fields["day"], fields["month"] = (first, second) if is_day_first else (second, first)

    def _join(self, phrases: list[Phrase], lower: str) -> list[_Item]:
        items: list[_Item] = []
        for phrase in phrases:
            floor = items[-1].phrase.end if items else 0
            for each in (*self._days_before(phrase, lower, floor), phrase):
                item = _Item(each)
                for name in _RANGE_ENDS.keys() & each.fields.keys():
                    item.until = each.fields | {_RANGE_ENDS[name]: each.fields[name]}
                if not (items and self._link(items[-1], item, lower)):
                    items.append(item)
        return items

    def _days_before(self, phrase: Phrase, lower: str, floor: int) -> list[Phrase]:
        """The "3" and "5" of "3, 5 and 8 May"."""
        days: list[Phrase] = []
        start, fields = phrase.start, phrase.fields
        if phrase.kind == "month" and "day" in fields and lower[start].isdigit():
            shared = {name: fields[name] for name in ("month", "year", "year_shift") if name in fields}
            day = fields["day"]
            while (match := self._day_before.search(lower, max(floor, start - 12), start)) and int(match[1]) < day:
                start, day = match.start(), int(match[1])
                days.append(
                    Phrase(start, start + len(match[0].replace(",", " ").split()[0]), "month", shared | {"day": day})
                )
        return days[::-1]

    def _link(self, first: _Item, second: _Item, lower: str) -> bool:
        """Join two neighbours if they are a range, and say so, or mark them as members of a list."""
        if second.phrase.start - first.phrase.end > _LONGEST_JOINT or first.until or second.until:
            return False
        joint = " ".join(lower[first.phrase.end : second.phrase.start].split())
        is_list = joint in self._lists["conjunction"]
        is_range = joint in self._lists["range"]
        if is_list and word_before(lower, first.phrase.start) in self._lists["range_opener"]:
            is_range = True
        if not (is_list or is_range) or "span" in first.fields or "span" in second.fields:
            return False
        if "month" in first.fields and "month" in second.fields:
            first.fields.pop("doubtful", None)
            second.fields.pop("doubtful", None)
        if "doubtful" in first.fields or "doubtful" in second.fields:
            return False
        if is_range:
            first.until = second.fields
            first.phrase.end = second.phrase.end
        first.listed = not is_range
        return is_range

    def _resolve(
        self, item: _Item, lower: str, published: date | None, previous: Period | None
    ) -> tuple[Time | None, Period | None]:
        fields, until, phrase = item.fields, item.until, item.phrase
        relative = "year" not in fields and "decade" not in fields and not (until and "year" in until)
        if "span" in fields:
            return _span(phrase, published), None

        def tense() -> int:
            return self._screen.tense(lower, phrase)

        if until is None:
            opening = closing = resolve(fields, published, previous, tense)
        elif _lacks_year(fields):
            closing = resolve(until, published, previous, tense)
            opening = closing and latest_by(fields, closing.last)
        else:
            opening = resolve(fields, published, previous, tense)
            closing = opening and (
                earliest_from(until, opening.first) if _lacks_year(until) else resolve(until, published, opening, tense)
            )
        if not opening or not closing:
            return _without_year(item), None
        if closing.last < opening.first:
            raise ValueError("a range runs backwards")
        end_value = closing.value if until else ""
        return Time(phrase.start, phrase.end, opening.value, end_value, opening.first, closing.last, relative), closing


def _lower_case(text: str) -> str:
    """The text in lower case, with every offset kept. Only İ grows when lowered."""
    lower = text.lower()
    return lower if len(lower) == len(text) else text.replace("İ", "I").lower()


def _lacks_year(fields: Fields) -> bool:
    return names_part_of_year(fields) and not fields.keys() & {"year", "year_shift", "shift"}


def _could_be(fields: Fields, month: str, day: str, published: date | None) -> int:
    """2 if a numeric date can be read this way round, or only 1 if that puts it after the publication."""
    try:
        when = date(fields["year"], fields[month], fields[day])
    except ValueError:
        return 0
    return 1 if published and when > published else 2


def _share_years(items: list[_Item]) -> None:
    """In "March and April 2019", March has April's year."""
    for at in range(len(items) - 2, -1, -1):
        fields, following = items[at].fields, items[at + 1].fields
        if (
            items[at].listed
            and _lacks_year(fields)
            and "year" in following
            and "month" in fields
            and "month" in following
        ):
            fields["year"] = following["year"] - (fields["month"] > following["month"])


def _span(phrase: Phrase, published: date | None) -> Time | None:
    """ "The past 21 days": a TIMEX3 duration, which covers the days up to the publication."""
    unit, amount = phrase.fields["unit"], phrase.fields.get("amount", 1)
    if unit == periods.FORTNIGHT:
        unit, amount = periods.WEEK, 2 * amount
    if not published or unit not in _SPAN_CODES:
        return None
    first = periods.moved(published, -amount, unit)
    return Time(phrase.start, phrase.end, f"P{amount}{_SPAN_CODES[unit]}", "", first, published, relative=True)


def _without_year(item: _Item) -> Time | None:
    ends = [item.fields, item.until] if item.until else [item.fields]
    if not all(map(_lacks_year, ends)):
        return None
    value, *rest = ("XXXX" + in_year(fields, _LEAP_YEAR).value[4:] for fields in ends)
    return Time(item.phrase.start, item.phrase.end, value, "".join(rest), relative=True)
