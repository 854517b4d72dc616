"""A file past a limit is refused quickly, with a message that names the limit."""

import io
import zipfile

import pytest

from tests.support.capped import MB, bomb, words
from tests.support.reading import read

FEED = '<rss version="2.0"><channel><item><title>a</title>{}</item></channel></rss>'


def workbook_of(size):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.filelist[0].file_size = size
    return content.getvalue()


def pdf_of(pages):
    from pypdf import PdfWriter

    pdf = PdfWriter()
    for _ in range(pages):
        pdf.add_blank_page(9, 9)
    pdf.write(content := io.BytesIO())
    return content.getvalue()


def nested(levels):
    return '{"text": "\\ud83d", "x": ' + "[" * levels + "]" * levels + "}\n"


FILES = {
    "line.jsonl": (lambda: bomb(b'{"text": "', 2000), "32 MB"),
    "record.ris": (lambda: bomb(b"TY  - JOUR\n", 2000, b"a" * 1023 + b"\n"), "32 MB"),
    "lines.txt": (lambda: bomb(b"a", 2000, b"\n"), "32 MB"),
    "page.html": (lambda: bomb(b"<html>", 2000), "32 MB"),
    "feed.rss": (lambda: bomb(b"<rss>", 2000), "32 MB"),
    "whole.pdf": (lambda: bomb(b"%PDF-", 2000), "256 MB"),
    "value.json": (lambda: bomb(b'[{"text": "', 2000), "256 MB"),
    "unzipped.xlsx": (lambda: workbook_of(2**30 + 1), "1 GB"),
    "pages.pdf": (lambda: pdf_of(2001), "2,000"),
    "id.csv": (lambda: "id,text\n" + "1" * 513 + ",a\n", "512"),
    "header.csv": (lambda: "text" + ",a" * 16_384 + "\nb\n", "16,384 columns"),
    "row.csv": (lambda: "id,text\n" + "a," * MB + "\n", "16,384 columns"),
    "deep.jsonl": (lambda: nested(200), "200 levels"),
    "deeper.jsonl": (lambda: "".join(map(nested, range(800, 1001))), "200 levels"),
    "deep.json": (lambda: f"[{nested(200)}]", "200 levels"),
    "deepest.json": (lambda: f"[{nested(MB)}]", "200 levels"),
    "values.jsonl": (lambda: '{"text": "a", "x": [' + "[]," * 10 * MB + "1]}\n", "4,000,000 values"),
    "values.json": (lambda: bomb(b'{"x": [', 200, b"0,"), "16,000,000"),
    "early.csv": (lambda: "text,date\na,1799-12-31\n", "1799"),
    "late.csv": (lambda: "text,date\na,2201-01-01\n", "2201"),
    "deep.xml": (lambda: "<PubmedArticleSet>" + "<a>" * 257, "256"),
    "elements.html": (lambda: "<html><body>" + "<p>a</p>" * 100_000, "100,000 elements"),
    "prolog.rss": (lambda: '<?xml version="1.0"?>' + "\n" * MB + FEED, "10,000 bytes"),
    "tags.rss": (lambda: FEED.format("".join(map("<category>{}</category>".format, words(50_000)))), "1,000 tags"),
    "keywords.rss": (lambda: FEED.format(f"<tags>{','.join(words(50_000))}</tags>"), "1,000 tags"),
}

# Within the limits, but shaped so that careless code takes quadratic time or cuts them short.
AWKWARD_FILES = {
    "spaces.txt": lambda: "FN " + " " * 65_000 + "a",
    "comments.txt": lambda: "<!-- >" * 11_000,
    "blank.json": lambda: '{"text": "a"}' + "\n" * 65_000,
    "deep.jsonl": lambda: nested(199),
    "preamble.csv": lambda: "a,b\n" * 49 + "id,text\n1,c\n",
    "wide.csv": lambda: ",".join(["title", *words(16_382), "text"]) + "\n" + "a," * 16_383 + "b\n",
    "deep.rss": lambda: FEED.format(f"<description><![CDATA[{'<div>' * 20_000}]]></description>"),
}


def read_file(name):
    documents, _, problems = read(name, FILES[name][0]())
    return len(documents), problems


def read_awkward_file(name):
    documents, _, problems = read(name, AWKWARD_FILES[name]())
    return len(documents), problems


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused(capped, name):
    documents, problems = capped(read_file, name)
    assert not documents and problems
    assert all(FILES[name][1] in problem for problem in problems)


@pytest.mark.parametrize("name", AWKWARD_FILES)
def test_an_awkward_file_within_the_limits_is_read(capped, name):
    assert capped(read_awkward_file, name) == (1, [])


def read_endless_row():
    documents, _, problems = read("a.csv", 'id,text\n1,"a' + "\n" * 100_001 + '2,"b"\n')
    return [document.id for document in documents], problems


def test_a_row_of_too_many_lines_costs_only_its_first(capped):
    ids, (problem,) = capped(read_endless_row)
    assert ids == ["2"] and "not closed" in problem


def test_a_header_below_the_rows_that_are_searched_is_not_found():
    documents, _, _ = read("a.csv", "a,b\n" * 50 + "id,text\n1,c\n")
    assert "1" not in [document.id for document in documents]
