from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.reading import parts, read
from tocsin.readers.dates import PartialDate, parse_date


@pytest.mark.parametrize(
    "written",
    [
        *("2024-03-14", "2024/3/14", "2024.03.14", "20240314", "14 March 2024", "March 14th, 2024", "14-Mar-24"),
        *("14MAR2024", "Thursday, 14 March 2024", "2024 Mar 14", "14 de marzo de 2024", "14. März 2024", "45365"),
        *("2024年3月14日", "2024-03-14 00:00:00", "２０２４-０３-１４"),
    ],
)
def test_spellings_of_a_day(written):
    assert parse_date(written) == "2024-03-14"


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("2024-03-14T23:30:00.123-0500", "2024-03-14T23:30:00-05:00"),
        ("Thu, 14 Mar 2024 23:30:00 GMT", "2024-03-14T23:30:00Z"),
        ("Thu Mar 14 23:30:00 +0000 2024", "2024-03-14T23:30:00Z"),
        ("March 14, 2024 at 12:05 AM", "2024-03-14T00:05:00"),
        ("2024-03-14 2:30 PM", "2024-03-14T14:30:00"),
        ("1710459000", "2024-03-14T23:30:00Z"),
        ("1710459000000", "2024-03-14T23:30:00Z"),
        ("45365.5", "2024-03-14T12:00:00"),
        ("N/A", ""),
    ],
)
def test_times_keep_their_zone(written, iso):
    assert parse_date(written) == iso


@pytest.mark.parametrize("written", ["2024", "2024-03", "March 2024", "14 March"])
def test_a_missing_day_is_not_made_up(written):
    with pytest.raises(PartialDate):
        parse_date(written)


@pytest.mark.parametrize("written", ["2024-02-30", "13/13/2024", "yesterday", "7", "0001-01-01", "1 ju 2024"])
def test_what_is_no_date_is_refused(written):
    with pytest.raises(ValueError, match="is not a date"):
        parse_date(written)


def column(*dates):
    return "text,date\n" + "".join(f"a,{written}\n" for written in dates)


def days(*dates, **options):
    return [day for *_, day in parts("a.csv", column(*dates), **options)]


@given(st.lists(st.dates(date(1970, 1, 1), date(2060, 1, 1)), max_size=5), st.sampled_from(["%d/%m/%Y", "%m/%d/%y"]))
def test_a_later_row_settles_the_order(some, pattern):
    some = [*some, date(2024, 3, 14)]
    assert days(*(day.strftime(pattern) for day in some)) == [day.isoformat() for day in some]


def test_an_unsettled_order_is_refused_with_the_option():
    documents, _, (message,) = read("a.csv", column("01/02/2024", "2024-05-06", "03/03/2024"))
    assert [document.published for document in documents] == ["2024-05-06", "2024-03-03"]
    assert message.startswith("a.csv, line 2: '01/02/2024' could be 2024-02-01 or 2024-01-02")
    assert "--day-first" in message
    assert days("01/02/2024", day_first=True) + days("01/02/2024", day_first=False) == ["2024-02-01", "2024-01-02"]


def test_a_column_with_both_orders_settles_nothing():
    documents, _, (message,) = read("a.csv", column("13/01/2024", "01/02/2024", "01/13/2024"))
    assert (len(documents), "both orders (lines 2 and 4)" in message) == (2, True)


def test_a_date_is_needed_only_where_it_is_required():
    content = column("", "2024-03")
    assert days("", "2024-03") == ["", ""]
    assert [
        "no date" in message or "names no day" in message for message in read("a.csv", content, dates="required")[2]
    ] == [True] * 2
    assert days("", published="2024-03-14", dates="required") == ["2024-03-14"]
    assert days("soon", dates="ignored") == [""]
