import re
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.marked import read_cases, unmark
from tocsin_ner.pack import Pack
from tocsin_ner.times import TimeFinder

FINDER = TimeFinder.load(Pack.shipped()["en"].folder)
PUBLISHED = date(2024, 3, 14)
PIECES = [
    "May",
    "march",
    "3",
    "31",
    "2024",
    "1999",
    " ",
    " ",
    "-",
    "/",
    ", ",
    " to ",
    " and ",
    "week ",
    "last ",
    "Friday",
]
PIECES += [
    "days",
    " ago",
    " later",
    "İ",
    "😷",
    "\r\n",
    "between ",
    "the next ",
    "the past ",
    "year",
    "Q1",
    "summer",
    "٣",
]
DAYS = st.dates(date(1950, 1, 1), date(2060, 1, 1))


def values(text, published=PUBLISHED):
    return [f"{time.value} {time.end_value}".strip() for time in FINDER.find(text, published)]


@pytest.mark.parametrize("case", read_cases(Path(__file__).with_name("cases.txt")))
def test_case(case):
    day = re.match(r"(\d{4}-\d\d-\d\d): ", case)
    text, expected = unmark(case[day.end() :] if day else case)
    found = FINDER.find(text, date.fromisoformat(day[1]) if day else PUBLISHED)
    assert [(text[time.start : time.end], f"{time.value} {time.end_value}".strip()) for time in found] == [
        (text[start:end], meaning) for start, end, meaning in expected
    ]


def test_a_time_knows_its_days_and_whether_it_was_relative():
    month, span = FINDER.find("In February 2024, and in the past two weeks.", PUBLISHED)
    assert (month.first, month.last, month.relative) == (date(2024, 2, 1), date(2024, 2, 29), False)
    assert (span.first, span.last, span.relative) == (date(2024, 2, 29), PUBLISHED, True)


def test_no_year_is_made_up_without_a_day_of_publication():
    assert values("It began on 3-5 May, ended yesterday, and is the first since 2019.", None) == [
        "XXXX-05-03 XXXX-05-05",
        "2019",
    ]


def test_a_history_keeps_to_its_own_years():
    told = " ".join(f"A wave came in June {year}." for year in range(1914, 1919))
    assert values(f"{told} In November it ended, and in January it returned.")[-2:] == ["1918-11", "1919-01"]


@given(DAYS, st.sampled_from(["%d %B %Y", "%B %d, %Y", "%Y-%m-%d", "%d-%b-%Y", "%A, %d %b %Y", "%d\u00a0%B\r\n%Y"]))
def test_a_written_day_is_read_back(day, form):
    assert values(f"Onset was on {day.strftime(form)}.") == [day.isoformat()]


@given(DAYS, st.integers(0, 300))
def test_a_past_day_without_a_year_is_read_back(published, days_before):
    day = published - timedelta(days_before)
    assert values(f"She died on {day.day} {day:%B}.", published) == [day.isoformat()]


@given(
    st.lists(st.one_of(st.sampled_from(PIECES), st.text(max_size=2)), max_size=30).map("".join),
    st.one_of(st.none(), st.dates(), st.sampled_from([date.min, date.max])),
)
def test_spans_are_in_order_and_ranges_run_forwards(text, published):
    end = 0
    for time in FINDER.find(text, published):
        assert end <= time.start < time.end <= len(text)
        assert time.first is None or time.first <= time.last
        end = time.end


@given(st.text(alphabet="😷é\u0301ßİ \r\n.", max_size=30))
def test_offsets_count_code_points(before):
    text = f"{before}. On 3 May 2019"
    (time,) = FINDER.find(text)
    assert text[time.start : time.end] == "3 May 2019"
