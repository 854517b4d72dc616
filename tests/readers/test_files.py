import gzip
import io

import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from tests.support.reading import parts, read
from tests.support.web import article, rss
from tocsin.readers import FORMATS, Stream, read_documents, read_examples
from tocsin_common.errors import InvalidArgument, NotFound

STORY = [f"Paragraph {n} says that choléra has spread along the river since the floods began." for n in range(5)]


def test_a_folder_is_read_in_order_and_a_bad_file_stops_no_other(tmp_path):
    (tmp_path / "sub").mkdir()
    files = {
        "a.txt": b"One\r\ntwo\n",
        "b.csv": b"",
        "sub/c.JSONL.gz": gzip.compress(b'{"text": "Three"}'),
        ".hidden": b"x",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    rejected = []
    documents = [(found.id, found.text) for found, _ in read_documents(tmp_path, on_reject=rejected.append)]
    assert documents == [("a.txt", "One\ntwo"), ("", "Three")]
    assert [(rejection.cause, rejection.whole_file) for rejection in rejected] == [("the file is empty", True)]
    with pytest.raises(InvalidArgument, match="is empty"):
        list(read_documents(tmp_path))
    with pytest.raises(NotFound):
        list(read_documents(tmp_path / "missing.csv"))


def test_reading_is_lazy_and_leaves_a_stream_open():
    stream = io.BytesIO(b'{"text": "a"}\n' * 500_000)
    next(read_documents(Stream("a.jsonl", stream)))
    assert stream.tell() < 2**20


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(
    ("name", "content"), [("a.csv", "text\nCholéra"), ("a.json", '[{"text": "Choléra"}]'), ("a.txt", "Choléra")]
)
def test_another_encoding_must_be_named(name, content, encoding):
    documents, _, (message,) = read(name, content.encode(encoding))
    assert (documents, "--encoding" in message) == ([], True)
    assert parts(name, content.encode(encoding), encoding=encoding)[0][1] == "Choléra"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,text\n", "no rows"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1", "Save it as .xlsx"),
        ("a.csv", "<!DOCTYPE html><html>Sign in", "web page"),
        ("a.xml", "<records/>", "neither a feed nor PubMed"),
        ("a.pdf", "%PDF-1.4", "PDF cannot be read"),
        ("a.csv.gz", gzip.compress(b"text\nabc", mtime=0)[:-12], "cut short"),
    ],
)
def test_an_unreadable_file_is_told_its_cause(name, content, cause):
    documents, _, (message,) = read(name, content)
    assert (documents, cause in message) == ([], True)


def test_a_cut_archive_gives_the_rows_before_the_cut():
    content = gzip.compress("".join(f'{{"text": "row {n}"}}\n' for n in range(1000)).encode())
    documents, _, rejected = read("a.jsonl.gz", content[:-100])
    assert (len(documents) > 900, "cut short" in rejected[-1]) == (True, True)


PIECES = [
    '{"text":',
    '"a"',
    "}",
    "[",
    "]",
    ",",
    "\n",
    "\t",
    "text",
    "TY  - ",
    "PMID- ",
    "PT",
    "<rss>",
    "<item>",
    "<DT><A ",
    "\0",
    "é",
]


@pytest.mark.parametrize("format", FORMATS)
@given(content=st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_nonsense_gives_documents_or_a_message(format, content):
    documents, _, rejected = read("a", content, format=format)
    assert documents or rejected


def test_each_line_can_be_a_document():
    assert parts("a.txt", "One\n\nTwo\n", format="lines") == [("1", "One", ""), ("3", "Two", "")]


def test_a_saved_page_is_read_in_the_encoding_that_it_declares():
    page = article("Cholera in Beira", *STORY, head='<meta name="date" content="2024-03-14">')
    content = page.replace("utf-8", "windows-1252").encode("cp1252")
    assert parts("a.html", content) == [("a.html", "\n\n".join(STORY), "2024-03-14")]


def test_a_saved_feed():
    content = rss({"guid": "1", "description": "<p>Ill.</p>", "pubDate": "Thu, 14 Mar 2024 10:00:00 GMT"})
    assert parts("feed.xml", content) == [("1", "Ill.", "2024-03-14T10:00:00Z")]


def test_bookmarks_of_either_kind():
    html = """<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><p><DT><A HREF="place:recent">Recent</A><DT><H3>Folder</H3><DL><p>
    <DT><A HREF="https://a.test/" ADD_DATE="1710459000" PRIVATE="1" TAGS="a,b">Title</A><DD>Note</DL></DL>"""
    pinboard = (
        '[{"href": "https://a.test/", "description": "Title", "extended": "Note", "shared": "no", "tags": "a b"}]'
    )
    for content in (html, pinboard):
        (document,), (row,), _ = read("export", content)
        assert (document.title, document.text, document.url) == ("Title", "Note", "https://a.test/")
        assert (row.strings("tags"), row.get("private")) == (["a", "b"], True)


def pdf(*lines):
    writer = pypdf.PdfWriter()
    page = writer.add_blank_page(600, 800)
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    fonts = DictionaryObject(
        {NameObject("/F"): DictionaryObject({NameObject(k): NameObject(v) for k, v in font.items()})}
    )
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
    content = ContentStream(None, writer)
    content.set_data(f"BT /F 10 Tf 50 700 Td {' '.join(f'({line}) Tj 0 -12 Td' for line in lines)} ET".encode())
    page.replace_contents(content)
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


def test_a_pdf_has_its_lines_joined_and_a_scan_is_named():
    content = pdf("Weekly report", "Officials have confirmed 41 cases of cholera in", "Beira.")
    assert parts("a.pdf", content) == [
        ("a.pdf", "Weekly report\n\nOfficials have confirmed 41 cases of cholera in Beira.", "")
    ]
    assert "OCR" in read("a.pdf", pdf())[2][0]


def test_a_pdf_has_its_ligatures_and_broken_words_mended():
    # In the font's standard encoding, 257 in octal is the ligature "fl".
    content = pdf(r"Cholera and in\257uenza, then more chol-", "era in a well-", "known camp.")
    assert parts("a.pdf", content)[0][1] == "Cholera and influenza, then more cholera in a well-known camp."


def test_a_media_log_is_read_by_its_own_headings_and_a_missing_year_is_named():
    content = "Date of report,Headline,Details\n2024-03-04,Cholera,In Beira\n28 Dec,Measles,In Kano\n"
    (document,), _, (problem,) = read("log.csv", content, dates="required")
    assert (document.published, document.text, "names no year" in problem) == ("2024-03-04", "In Beira", True)


def test_examples_keep_the_dates_that_can_be_read(tmp_path):
    (path := tmp_path / "a.csv").write_text("text,date,label\na,2024-03-04,y\nb,soon,n\nc,01/02/2024,y\n")
    assert [example.document.published for example, _ in read_examples(path, "label")] == ["2024-03-04", "", ""]


def test_examples_carry_labels_and_a_missing_field_is_named(tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"text": "a", "Label": true}\n{"text": "b", "date": "soon"}')
    assert [list(example.labels) for example, _ in read_examples(path, "label")] == [["true"], []]
    with pytest.raises(InvalidArgument, match="No row has a field 'tags'"):
        list(read_examples(path, "tags"))
