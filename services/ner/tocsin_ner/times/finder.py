"""Finding the times of a text: phrases are matched, screened, joined into ranges and lists, and resolved."""

from calendar import SUNDAY
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tocsin_common.phrases import lowered
from tocsin_ner.times import periods
from tocsin_ner.times.grammar import Phrase, TimeGrammar
from tocsin_ner.times.joining import Item, Joiner
from tocsin_ner.times.periods import Period
from tocsin_ner.times.resolution import (
    Narrative,
    earliest_from,
    in_year,
    lacks_year,
    latest_by,
    resolve,
    settle_numbers,
)
from tocsin_ner.times.screening import Screen

# "Two days later" counts from a time that was named at most this many characters before.
_NARRATIVE_REACH = 400
_HISTORY_DATES = 5
_LEAP_YEAR = 2020  # It has a 29 February and a week 53.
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


class TimeFinder:
    """Finds times in one language. Threads may share it."""

    def __init__(self, grammar: TimeGrammar) -> None:
        self._grammar = grammar
        self._screen = Screen(grammar)
        self._joiner = Joiner(grammar)

    @classmethod
    def load(cls, pack_dir: Path) -> "TimeFinder":
        return cls(TimeGrammar(pack_dir))

    def find(self, text: str, published: date | None = None) -> list[Time]:
        """The times of a text, in order. Without `published`, a missing year is XXXX and "yesterday" is left out."""
        lower = lowered(text)
        phrases = [each for each in self._grammar.phrases(lower) if self._screen.accepts(each, text, lower, published)]
        if not phrases:
            return []
        settle_numbers([phrase.fields for phrase in phrases], published, day_first=self._grammar.day_first)
        items = self._joiner.join(phrases, lower)
        is_history = _is_history(items, published)
        times: list[Time] = []
        previous: Period | None = None
        for item in items:
            if previous and not is_history and item.phrase.start - times[-1].end > _NARRATIVE_REACH:
                previous = None
            narrative = Narrative(published, previous, is_history, partial(self._screen.tense, lower, item.phrase))
            try:
                time, period = _resolve(item, narrative)
            except (ValueError, OverflowError):
                continue  # The calendar has no such day.
            if time:
                times.append(time)
                previous = period
        return times


def _is_history(items: list[Item], published: date | None) -> bool:
    """Whether nearly all of a text's full dates are long past, so that "in March" is not this March."""
    if len(items) < _HISTORY_DATES or any("offset" in item.fields for item in items):
        return False
    years = [item.fields["year"] for item in items if "year" in item.fields and "month" in item.fields]
    recent = sum(year >= published.year - 1 for year in years) if published else 0
    return len(years) >= _HISTORY_DATES and recent * 10 <= len(years)


def _resolve(item: Item, narrative: Narrative) -> tuple[Time | None, Period | None]:
    """An item's time, and the period that later ones may count from."""
    fields, until, phrase = item.fields, item.until, item.phrase
    if "span" in fields:
        return _span(phrase, narrative.published), None
    if until is None:
        opening = closing = resolve(fields, narrative)
    elif lacks_year(fields) and not (narrative.is_history and lacks_year(until)):
        closing = resolve(until, narrative)
        opening = closing and latest_by(fields, closing.last)
    else:
        opening = resolve(fields, narrative)
        closing = opening and (earliest_from(until, opening.first) if lacks_year(until) else resolve(until, narrative))
    if not opening or not closing:
        return _without_year(item), None
    if closing.last < opening.first:
        return None, None
    if "whole_week" in fields and not until:
        # Where weeks start on Sunday, the one meant is that of the next day.
        opening = closing = periods.around(opening.first + timedelta(opening.first.weekday() == SUNDAY), periods.WEEK)
    relative = "year" not in fields and "decade" not in fields and not (until and "year" in until)
    end_value = closing.value if until else ""
    return Time(phrase.start, phrase.end, opening.value, end_value, opening.first, closing.last, relative), closing


def _span(phrase: Phrase, published: date | None) -> Time | None:
    """ "The past 21 days": a TIMEX3 duration, which covers the days up to the publication."""
    unit, amount = phrase.fields["unit"], phrase.fields.get("amount", 1)
    if unit == periods.FORTNIGHT:
        unit, amount = periods.WEEK, 2 * amount
    if not published or unit not in _SPAN_CODES:
        return None
    first = periods.moved(published, -amount, unit)
    return Time(phrase.start, phrase.end, f"P{amount}{_SPAN_CODES[unit]}", "", first, published, relative=True)


def _without_year(item: Item) -> Time | None:
    ends = [item.fields, item.until] if item.until else [item.fields]
    if not all(lacks_year(fields) and "feast" not in fields for fields in ends):
        return None
    value, *rest = ("XXXX" + in_year(fields, _LEAP_YEAR).value[4:] for fields in ends)
    return Time(item.phrase.start, item.phrase.end, value, "".join(rest), relative=True)
