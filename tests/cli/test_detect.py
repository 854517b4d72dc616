"""Users' own counts, from their files to `tocsin detect`."""

import pytest

from tests.support.commands import write_jsonl
from tocsin.readers import read_rows
from tocsin.series import Layout, read_series
from tocsin_common.errors import InvalidArgument

AROUND_WEEK_53 = {"counts.csv": (52, ["2020-12-21", "2020-12-28", "2021-01-04"], [1200, None, 7])}
MONTHS = {"counts.csv": (12, ["2023-12-01", "2024-01-01", "2024-02-01"], [1, 2, 3])}


@pytest.fixture
def read(tmp_path):
    def read(text, **layout):
        (path := tmp_path / "counts.csv").write_text(text.replace("|", "\n"), encoding="utf-8")
        layout = Layout(**layout)
        rows = read_rows(path, columns=layout.columns())
        found = read_series(rows, layout, lambda row, cause: read.said.append(f"{row.line}: {cause}"), read.said.append)
        return {
            each.id: (each.frequency, each.days, [None if n in each.missing else c for n, c in enumerate(each.counts)])
            for each, _ in found
        }

    read.said = []
    return read


@pytest.mark.parametrize(
    "text",
    [
        "week,cases|2020-W52,1200|2021-W01,7",
        'Year,Week,Count|2021,1,7|2020,53,NA|2020,52,"1,200"',
        "ISO week;n|202052;1 200|202053;|202101;7,0",
        "Weekly cases||date,salmonella|21/12/2020,1200|28/12/2020,|04/01/2021,7",
        "date,cases|2020-12-23,1200|2021-01-05,7",
    ],
)
def test_weeks_are_iso_weeks_however_they_are_written(read, text):
    assert read(text) == AROUND_WEEK_53


@pytest.mark.parametrize(
    "text",
    [
        "month,cases|2023-12,1|2024-01,2|2024-02,3",
        "month,cases|Dec 2023,1|January 2024,2|02/2024,3",
        "year,month,cases|2023,Dec,1|2024,1,2|2024,02,3",
        "date,cases|2023-12-31,1|2024-01-31,2|2024-02-29,3",
    ],
)
def test_months_however_they_are_written(read, text):
    assert read(text) == MONTHS


def test_weeks_keep_the_day_that_they_were_dated_by(read):
    assert read("week ending,n|2024-01-06,1|2024-01-13,2")["counts.csv"][1] == ["2024-01-06", "2024-01-13"]


def test_a_gap_is_missing_and_is_mentioned_unless_it_is_said_to_be_zero(read):
    text = "date,cases|2024-01-01,1|2024-01-02,2|2024-01-04,4"
    assert read(text, gaps="zero")["counts.csv"][2] == [1, 2, 0, 4] and not read.said
    assert read(text)["counts.csv"][2] == [1, 2, None, 4] and "1 of 4 days" in read.said[0]


def test_several_series_in_long_and_wide_tables(read):
    expected = {name: (7, ["2024-01-01", "2024-01-02"], own) for name, own in (("north", [1, 2]), ("south", [3, 4]))}
    long = "date,area,cases|2024-01-01,north,1|2024-01-01,south,3|2024-01-02,north,2|2024-01-02,south,4"
    assert read(long, by=["area"]) == read("date,north,south,note|2024-01-01,1,3,a|2024-01-02,2,4,b") == expected


def test_a_list_of_cases_is_counted_by_week(read):
    cases = "id,onset,age|1,2021-01-03,30|2,2020-12-28,41|3,2021-01-11,8"
    assert read(cases, per="week") == {"counts.csv": (52, ["2020-12-28", "2021-01-04", "2021-01-11"], [2, 0, 1])}


def test_a_bad_row_leaves_a_gap_and_says_why(read):
    found = read("week,cases|2021-W51,1.234|2021-W52,-3|2021-W53,5|2022-W01,6|soon,9", gaps="missing")
    assert found["counts.csv"][2] == [None, None, 6]
    for said, cause in zip(
        read.said, ("2: the count '1.234'", "3: '-3'", "4: 2021 has no ISO week 53", "6: "), strict=True
    ):
        assert said.startswith(cause)


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("date,cases|01/02/2024,1|01/03/2024,2", "--day-first"),
        ("date,area,cases|2024-01-01,north,1|2024-01-01,south,3", "line 3.*--by"),
        ("when,cases|2024-01-01,1", "--date-column"),
        ("date,name|2024-01-01,Ana", "--count-column"),
        ("date,cases|1800-01-01,1|2024-01-01,1|2024-01-02,1", "Check its dates"),
    ],
)
def test_an_ambiguous_table_is_refused_with_the_cure(read, text, cure):
    with pytest.raises(InvalidArgument, match=cure):
        read(text)


def test_the_command_judges_json_lines_and_reports_a_short_series(tocsin, tmp_path):
    rows = [{"id": "short", "counts": [1, 2]}, {"id": "a", "counts": [1, 2, 1, 2, None, 2, 1, 1, 9], "first": 7}]
    done = tocsin("detect", write_jsonl(tmp_path / "series.jsonl", rows), "--detector", "bayes", "--set", "alpha=0.01")
    assert "line 1: short: bayes needs 6 points" in done.stderr and "1 alarm at the 2 points" in done.stderr
    assert done.stdout.splitlines()[1].split() == ["a", "8", "9", "1.500", "6.000", "alarm"]


def test_the_command_dates_the_points_of_a_table(tocsin, tmp_path):
    weeks = "".join(f"2020-W{week},{40 if week == 53 else 3 + week % 2}\n" for week in range(45, 54))
    (path := tmp_path / "weeks.csv").write_text("week,cases\n" + weeks)
    (result,) = tocsin.json("detect", path, "--detector", "ears-c1")
    assert [(point["day"], point["alarm"]) for point in result["points"]] == [
        ("2020-12-21", False),
        ("2020-12-28", True),
    ]
