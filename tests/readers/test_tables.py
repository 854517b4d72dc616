import csv
import io
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.reading import parts, read
from tocsin.readers import Row, Stream, read_rows

CLEAN = 'id,text,published\n007,"Cholera, in Beira",2024-03-14\n8,Measles,2024-03-15\n'
EXPECTED = [("007", "Cholera, in Beira", "2024-03-14"), ("8", "Measles", "2024-03-15")]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        'Weekly "report\nSource,WHO\nDate,2024-03-20\n\n' + CLEAN,
        CLEAN.replace("\n8", "\n,,\n\n---,---,---\nid,text,published\n8") + "Total,2,\n",
        "sep=;\nID;Text;Pub Date\n007;Cholera, in Beira;14.03.2024\n8;Measles;15.03.2024\n",
        "\tDoc_ID\t BODY \tDate\t\n\t007\tCholera, in Beira\t3/14/2024\t\n\t8\tMeasles\t3/15/2024\t\n",
        'id | text | date\n007 | Cholera, in Beira | 2024-03-14\n8 | "Measles" | 2024-03-15 \n',
    ],
)
def test_a_table_as_people_save_it(content):
    assert parts("a.csv", content) == EXPECTED


@pytest.mark.parametrize("name", ["stdin", "a.txt"])
def test_a_table_is_known_without_its_name(name):
    assert parts(name, CLEAN) == EXPECTED


@given(
    st.lists(st.text(' ab,;|\t"\né', min_size=1).map(lambda text: f"x{text}x"), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
)
def test_any_text_survives_any_separator(texts, separator):
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows([["id", "text"], *enumerate(texts)])
    assert [text for _, text, _ in parts("a.csv", written.getvalue())] == texts


def test_bad_rows_are_named_and_the_rest_are_read():
    content = 'id,text,date\n1,"two\nlines",\n2,"open,\n3,fine,\n4,a,b,c\n5\n6,,\n7,"last",\n'
    documents, _, rejected = read("a.csv", content)
    assert [document.id for document in documents] == ["1", "3", "7"]
    causes = ["line 4: a quotation", "line 6: 4 cells", "line 7: only 1", "line 8: neither title nor text"]
    assert all(cause in message for cause, message in zip(causes, rejected, strict=True))


def test_quotes_in_a_tab_separated_file_may_be_just_text():
    assert [text for _, text, _ in parts("a.tsv", 'id\ttext\n1\t"Bird flu" found\n2\t"Open\n')] == [
        '"Bird flu" found',
        '"Open',
    ]


def test_one_column_keeps_its_commas():
    assert [text for _, text, _ in parts("a.csv", 'text\nOne, two\n"Three, four"\n')] == ["One, two", "Three, four"]


def test_other_columns_can_be_named():
    content = "Nr,Meldung\n1,Cholera\n"
    assert "--text-column" in read("a.csv", content)[2][0]
    assert parts("a.csv", content, columns={"text": "meldung", "id": "NR"}) == [("1", "Cholera", "")]


def test_a_named_column_that_is_missing_is_not_passed_over():
    assert "'Nr'" in read("a.csv", CLEAN, columns={"id": "Nr"})[2][0]


def test_rows_need_no_document_columns():
    (row,) = read_rows(Stream("a.csv", io.BytesIO(b"Counts for 2024\nWeek;N;N\n1;2;3\n")))
    assert (row.line, row.fields, row.get("week")) == (3, {"Week": "1", "N": "2", "N 2": "3"}, "1")


@pytest.mark.parametrize("value", [["a", "b c"], "a, b c", "a;b c;", "a | b c", "['a', 'b c']", '["a","b c"]'])
def test_a_list_in_any_form(value):
    assert Row("", 1, {"Tags": value}).strings("tags") == ["a", "b c"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_every_sheet_with_the_table_is_read():
    header = ["ID", "Text", "Date"]
    content = workbook(
        Notes=[["About this file"], ["Source", "WHO"]],
        March=[["Reports"], [], header, ["007", "Cholera, in Beira", datetime.fromisoformat("2024-03-14"), "a note"]],
        April=[header, [8.0, "Measles", "15 March 2024"], [9]],
    )
    documents, _, rejected = read("a.xlsx", content)
    assert [(document.id, document.text, document.published) for document in documents] == EXPECTED
    assert rejected == ["a.xlsx, sheet 'April', line 3: neither title nor text"]
    assert parts("a.xlsx", content, sheet="march") == EXPECTED[:1]
    assert "'Notes', 'March', 'April'" in read("a.xlsx", content, sheet="May")[2][0]
    assert "cut short" in read("a.xlsx", content[:-100])[2][0]


def test_a_word_in_the_data_is_not_taken_for_the_header():
    rows = read_rows(Stream("a.csv", io.BytesIO(b"code,level\nKE,country\nNBO,city\n")))
    assert [row.text("code") for row in rows] == ["KE", "NBO"]


@pytest.mark.parametrize("prose", ["Note, all figures are provisional\nIn Beira, Dondo, and Buzi.", "Summary\nCholera"])
def test_prose_is_not_taken_for_a_table(prose):
    assert parts("a.txt", prose) == [("a.txt", prose, "")]


def test_quotes_that_never_pair_up_are_not_read_again_and_again():
    assert "do not pair up" in read("a.csv", "id,text\n" + 'a","b\n' * 50_000)[2][-1]
